import java.util.function.BinaryOperator;

/** Generic code over boxed numbers. */
public class Boxing {
    static final BinaryOperator<Double> ADD = (left, right) -> left + right;

    static <T> T twice(BinaryOperator<T> operator, T left, T right) {
        return operator.apply(operator.apply(left, right), right);
    }

    static long sum() {
        double sum = 0;
        for (int number = 0; number < 20_000; number++) {
            sum += twice(ADD, number * 0.5, 1.25);
        }
        return (long) sum;
    }

    public static void main(String[] args) {
        Hot.measure(25_000, Boxing::sum);
    }
}
