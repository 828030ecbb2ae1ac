import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A loop over a list, in a callee that runs less often than its caller. */
public class Iterators {
    static List<String> items = new ArrayList<>(Arrays.asList("tea", "milk"));

    static long total(List<String> names) {
        long sum = 0;
        for (String name : names) {
            sum += name.length() * 3L + name.hashCode();
        }
        return sum;
    }

    static long handle(int request) {
        long mixed = request * 31L ^ request >>> 7;
        mixed ^= mixed << 3;
        return request % 3 == 0 ? mixed + total(items) : mixed;
    }

    static long serve() {
        long sum = 0;
        for (int request = 0; request < 20_000; request++) {
            sum += handle(request);
        }
        return sum;
    }

    public static void main(String[] args) {
        Hot.measure(10_000, Iterators::serve);
    }
}
