import java.lang.management.ManagementFactory;
import java.util.function.LongSupplier;

/**
 * Repeats one small piece of work until it is hot. Prints the bytes that the piece then allocates, which
 * show what the optimising compiler has made of it, and the sum of its results.
 *
 * <p>With the property {@code goal}, it first gives the compiler time to get down to that many bytes.
 */
public class Hot {
    static final int MOST_TRIES = 100;
    static long sum;

    static void repeat(int times, LongSupplier work) {
        for (int time = 0; time < times; time++) {
            sum += work.getAsLong();
        }
    }

    static long bytesOfOne(int times, LongSupplier work) {
        com.sun.management.ThreadMXBean threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
        long thread = Thread.currentThread().getId();
        long before = threads.getThreadAllocatedBytes(thread);
        repeat(times, work);
        return (threads.getThreadAllocatedBytes(thread) - before) / times;
    }

    public static void measure(int times, LongSupplier work) {
        repeat(times, work);
        long bytes = bytesOfOne(times / 10, work);
        long goal = Long.getLong("goal", Long.MAX_VALUE);
        for (int tries = 0; bytes > goal && tries < MOST_TRIES; tries++) {
            bytes = bytesOfOne(times / 10, work);
        }
        System.out.println(bytes + " " + sum);
    }
}
