/** Calls one method at a pace that the compilers can follow, until its input ends. */
public class Tiers {
    static int sum;

    /** It is too long for C1 to inline, so it has counters of its own. */
    static void hot(int number) {
        sum += number % 5 == 0 ? number : -1;
        sum ^= number % 7 == 0 ? number : -2;
        sum -= number % 9 == 0 ? number : -3;
    }

    public static void main(String[] args) throws Exception {
        Thread caller = new Thread(() -> {
            for (int number = 0; true; number++) {
                hot(number);
                if (number % 500 == 0) {
                    java.util.concurrent.locks.LockSupport.parkNanos(1_000_000);
                }
            }
        });
        caller.setDaemon(true);
        caller.start();
        System.in.read();
    }
}
