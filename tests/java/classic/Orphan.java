/** Its superclass is missing. */
public class Orphan extends Parent {
    public static void main(String[] args) {}
}
