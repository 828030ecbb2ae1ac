import java.util.Scanner;
import java.util.concurrent.Callable;

/**
 * Repeats the work of the class that its argument names. Each line of input gives a number of
 * milliseconds to work for. The answer is the pieces of work per second, and their one result.
 */
public class Steady {
    public static void main(String[] args) throws Exception {
        Callable<?> work = (Callable<?>) Class.forName(args[0]).getConstructor().newInstance();
        Object expected = work.call();
        for (Scanner orders = new Scanner(System.in); orders.hasNextLong(); ) {
            long began = System.nanoTime();
            long end = began + orders.nextLong() * 1_000_000;
            long count = 0;
            for (; System.nanoTime() < end; count++) {
                if (!work.call().equals(expected)) {
                    throw new AssertionError("the result has changed");
                }
            }
            System.out.println(count * 1e9 / (System.nanoTime() - began) + " " + expected);
        }
        System.exit(0);
    }
}
