// The kinds of main that Java 21 introduced. Older compilers take them for plain methods.

class InstanceMain {
    InstanceMain() {
        if (Boolean.getBoolean("fail.early")) {
            throw new IllegalStateException("constructor");
        }
    }

    void main(String[] args) {
        System.out.println("instance " + args.length);
    }
}

class BareMain {
    static void main() {
        System.out.println("bare");
    }
}

class BareInstanceMain {
    void main() {
        throw new IllegalStateException("bare instance");
    }
}
