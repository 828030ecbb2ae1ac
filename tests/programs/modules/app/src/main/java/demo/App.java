package demo;

public class App {
    public static String name() {
        return Core.name() + " app";
    }
}
