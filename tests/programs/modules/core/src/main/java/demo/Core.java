package demo;

public class Core {
    public static String name() {
        return "core";
    }
}
