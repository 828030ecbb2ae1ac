package p;

public class Main {
    public static void main(String[] args) {
        System.out.println("module " + java.util.Arrays.toString(args));
    }
}
