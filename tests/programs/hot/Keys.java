import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** Look-ups in a map, with a new key for each, which hashes through an array of variable arguments. */
public class Keys {
    static final class Cell {
        final int row;
        final int column;

        Cell(int row, int column) {
            this.row = row;
            this.column = column;
        }

        @Override
        public int hashCode() {
            return Objects.hash(row, column);
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Cell && ((Cell) other).row == row && ((Cell) other).column == column;
        }
    }

    static final Map<Cell, Integer> SHEET = new HashMap<>();

    static long sum() {
        long sum = 0;
        for (int index = 0; index < 20_000; index++) {
            sum += SHEET.get(new Cell(index % 100, index % 30));
        }
        return sum;
    }

    public static void main(String[] args) {
        for (int index = 0; index < 3_000; index++) {
            SHEET.put(new Cell(index / 30, index % 30), index);
        }
        Hot.measure(2_500, Keys::sum);
    }
}
