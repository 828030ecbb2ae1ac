import org.mockito.Mockito;

/** To mock a final class, Mockito attaches Byte Buddy's agent and retransforms it. */
public class Mocking {
    public static void main(String[] args) {
        Greeter mock = Mockito.mock(Greeter.class);
        Mockito.when(mock.greet("world")).thenReturn("mocked");
        System.out.println(mock.greet("world") + ", " + new Greeter().greet("world"));
    }
}
