package demo;

public class CoreTest {
    @org.junit.Test
    public void hasItsName() {
        org.junit.Assert.assertEquals("core", Core.name());
    }
}
