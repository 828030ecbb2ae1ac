import java.util.stream.IntStream;

/** A pipeline whose stages have calls but no branches. */
public class Streams {
    static final class Line {
        final int price;
        final int count;

        Line(int price, int count) {
            this.price = price;
            this.count = count;
        }

        long total() {
            return (long) price * count;
        }
    }

    static long sum() {
        return IntStream.range(0, 20_000).mapToObj(n -> new Line(n, n % 7)).map(line -> new Line(line.price + 1, line.count))
                .filter(line -> line.count > 2).mapToLong(Line::total).sum();
    }

    public static void main(String[] args) {
        Hot.measure(5_000, Streams::sum);
    }
}
