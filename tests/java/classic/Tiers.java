import java.util.concurrent.locks.LockSupport;

/** Keeps one method warm and another hot, until its input ends. */
public class Tiers {
    static final long PAUSE_NANOS = 5_000_000;
    static int sum;
    static volatile boolean isWanted = true;

    static void warm(int number) {
        sum += number % 3 == 0 ? number : -1;
    }

    static void hot(int number) {
        sum += number % 5 == 0 ? number : -1;
    }

    public static void main(String[] args) throws Exception {
        // The calls go on, since HotSpot drops a method from its queue if it goes unused while it
        // waits there. They are slow, since one that gets hot there starts at tier 2 even on stock.
        new Thread(() -> {
            for (int number = 0; isWanted; number++) {
                warm(number);
                LockSupport.parkNanos(PAUSE_NANOS);
            }
        }).start();
        new Thread(() -> {
            for (int number = 0; isWanted; number++) {
                hot(number);
            }
        }).start();
        System.in.read();
        isWanted = false;
    }
}
