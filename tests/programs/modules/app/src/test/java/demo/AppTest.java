package demo;

public class AppTest {
    @org.junit.Test
    public void hasItsName() {
        org.junit.Assert.assertEquals("core app", App.name());
    }
}
