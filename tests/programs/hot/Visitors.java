/** A new visitor for each shape, which two virtual calls reach. */
public class Visitors {
    interface Visitor {
        void square(int side);

        void rectangle(int width, int height);
    }

    interface Shape {
        void accept(Visitor visitor);
    }

    static final class Area implements Visitor {
        long value;

        @Override
        public void square(int side) {
            value = (long) side * side;
        }

        @Override
        public void rectangle(int width, int height) {
            value = (long) width * height;
        }
    }

    static final Shape[] SHAPES = new Shape[20_000];

    static long sum() {
        long sum = 0;
        for (Shape shape : SHAPES) {
            Area area = new Area();
            shape.accept(area);
            sum += area.value;
        }
        return sum;
    }

    public static void main(String[] args) {
        for (int index = 0; index < SHAPES.length; index++) {
            int size = index;
            SHAPES[index] = index % 3 == 0 ? visitor -> visitor.square(size) : visitor -> visitor.rectangle(size, 2);
        }
        Hot.measure(15_000, Visitors::sum);
    }
}
