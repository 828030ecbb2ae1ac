import java.util.function.IntUnaryOperator;

/** Capturing lambdas that are made and composed for each call. */
public class Lambdas {
    static int scale(int factor, int offset, int value) {
        IntUnaryOperator times = number -> number * factor;
        return times.andThen(number -> number + offset).applyAsInt(value);
    }

    static long sum() {
        long sum = 0;
        for (int number = 0; number < 20_000; number++) {
            sum += scale(number % 5, number >> 3, number);
        }
        return sum;
    }

    public static void main(String[] args) {
        Hot.measure(15_000, Lambdas::sum);
    }
}
