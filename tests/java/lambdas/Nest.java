package lambdas;

import java.util.function.Supplier;

/** A nested class whose lambdas need the rest of its nest. */
public class Nest {
    public static void main(String[] args) {
        System.out.println(Inner.run());
    }

    static class Inner {
        static String run() {
            Supplier<String> own = () -> "own private";
            Supplier<String> other = Other::secret;
            Maker maker = Value::new;
            return String.join(", ", own.get(), other.get(), maker.make().toString());
        }
    }

    static class Other {
        private static String secret() {
            return "other's private";
        }
    }

    interface Maker {
        Value make();
    }

    static class Value {
        private Value() {}

        @Override
        public String toString() {
            return "made";
        }
    }
}
