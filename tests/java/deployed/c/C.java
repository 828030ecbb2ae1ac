package c;

import a.A;

public class C {
    @Override
    public String toString() {
        return "mark:unset";
    }

    public static class Kid extends C implements A.Face {
        @Override
        public String name() {
            return "mark:unset";
        }

        @Override
        public String toString() {
            return super.toString() + greeting();
        }
    }

    public static class Late {
        @Override
        public String toString() {
            return "mark:unset";
        }
    }
}
