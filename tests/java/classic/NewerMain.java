/** Classes whose main method only Java 25 and later calls, and two that no Java runs. */
class NewerMain {
    void main() {}

    static class Static {
        static void main(String[] args) {}
    }

    static class Inherited extends NewerMain {}

    static class Private {
        private static void main() {}
    }

    abstract static class Abstract {
        void main() {}
    }
}
