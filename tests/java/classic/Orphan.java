/** The fixtures put Parent in another folder. */
public class Orphan extends Parent {
    public static void main(String[] args) {}
}

class Parent {}
