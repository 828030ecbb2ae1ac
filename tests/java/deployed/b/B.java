package b;

import a.A;

public class B extends A {
    static {
        System.out.println("B is initialised");
    }

    @Override
    public String toString() {
        return super.toString() + "mark:unset";
    }

    /** To verify it, the VM must load two classes that it never uses. */
    public static class Verified {
        static A never() {
            return new B();
        }

        @Override
        public String toString() {
            return "mark:unset";
        }
    }

    public static class Late {
        @Override
        public String toString() {
            return "mark:unset";
        }
    }
}
