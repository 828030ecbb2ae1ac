/** Main classes that need a class which the fixtures leave out, each in its own way. */
class Needy {
    public static class InSignature {
        public static void main(String[] args) {}

        public void take(Parent parent) {}
    }

    public static class InCode {
        public static void main(String[] args) {
            Parent parent = args.length > 0 ? new Orphan() : null;
            System.out.println(new Parent[] {parent}.length);
        }
    }

    /** Kotlin puts a file's top-level main into such a class. */
    public static class Tool {}

    public static class ToolKt {
        public static void main(String[] args) {}
    }
}
