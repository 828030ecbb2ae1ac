/** Makes one method warm and another hot, until its input ends. */
public class Tiers {
    static int sum;
    static volatile boolean isWanted = true;

    static void warm(int number) {
        sum += number % 3 == 0 ? number : -1;
    }

    static void hot(int number) {
        sum += number % 5 == 0 ? number : -1;
    }

    public static void main(String[] args) throws Exception {
        Thread worker = new Thread(() -> {
            for (int number = 0; number < 1000; number++) {
                warm(number);
            }
            for (int number = 0; isWanted; number++) {
                hot(number);
            }
        });
        worker.start();
        System.in.read();
        isWanted = false;
    }
}
