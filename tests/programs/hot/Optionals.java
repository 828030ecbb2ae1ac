import java.util.Optional;

/** A chain of optional values. */
public class Optionals {
    static final String[] NAMES = {"tea", "coffee", "milk", "water"};

    static int length(int index) {
        return Optional.of(NAMES[index & 3]).map(String::trim).flatMap(Optional::of).map(String::length).orElse(0);
    }

    static long sum() {
        long sum = 0;
        for (int index = 0; index < 20_000; index++) {
            sum += length(index);
        }
        return sum;
    }

    public static void main(String[] args) {
        Hot.measure(5_000, Optionals::sum);
    }
}
