/** Arithmetic on immutable values. */
public class Points {
    static final class Point {
        final double x;
        final double y;

        Point(double x, double y) {
            this.x = x;
            this.y = y;
        }

        Point plus(Point other) {
            return new Point(x + other.x, y + other.y);
        }

        Point times(double factor) {
            return new Point(x * factor, y * factor);
        }

        double dot(Point other) {
            return x * other.x + y * other.y;
        }
    }

    static long sum() {
        double sum = 0;
        for (int step = 0; step < 20_000; step++) {
            Point place = new Point(step, 1).plus(new Point(2, step).times(0.5));
            sum += step % 4 == 0 ? place.dot(place.times(0.25)) : place.x;
        }
        return (long) sum;
    }

    public static void main(String[] args) {
        Hot.measure(15_000, Points::sum);
    }
}
