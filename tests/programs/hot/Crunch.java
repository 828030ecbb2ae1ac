import java.util.HashMap;
import java.util.Map;
import java.util.stream.LongStream;

/** A long computation, with the boxing, maps and streams that an optimising compiler helps. */
public class Crunch {
    public static void main(String[] args) {
        Map<Long, Long> sums = new HashMap<>();
        for (long round = 0; round < 3000; round++) {
            LongStream.range(0, 50_000).map(n -> n * n % 1009).forEach(n -> sums.merge(n, 1L, Long::sum));
        }
        System.out.println("crunched " + sums.size());
    }
}
