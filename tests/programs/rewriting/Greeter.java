/** The class that each tool rewrites. */
public final class Greeter {
    public String greet(String name) {
        return "hello " + name;
    }

    public static void main(String[] args) {
        System.out.println(new Greeter().greet("world"));
    }
}
