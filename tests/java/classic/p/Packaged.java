package p;

public class Packaged {
    public static void main(String[] args) {
        System.out.println("packaged");
    }
}
