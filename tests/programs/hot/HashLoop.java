import java.util.HashMap;
import java.util.Map;

/** A computation of under a second, which must reach the optimising compiler soon. */
public class HashLoop {
    public static void main(String[] args) {
        Map<Integer, Integer> sums = new HashMap<>();
        for (long next = 0; next < 40_000_000; next++) {
            sums.merge((int) (next * 31 % 5003), 1, Integer::sum);
        }
        System.out.println("size " + sums.size());
    }
}
