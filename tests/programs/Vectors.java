import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorOperators;

/** A loop that only C2 makes fast. */
public class Vectors {
    public static void main(String[] args) {
        float[] values = new float[1024];
        java.util.Arrays.fill(values, 1);
        long total = 0;
        for (int round = 0; round < 5_000_000; round++) {
            total += (long) sum(values);
        }
        System.out.println("total " + total);
    }

    static float sum(float[] values) {
        FloatVector sum = FloatVector.zero(FloatVector.SPECIES_256);
        for (int index = 0; index < values.length; index += 8) {
            sum = sum.add(FloatVector.fromArray(FloatVector.SPECIES_256, values, index));
        }
        return sum.reduceLanes(VectorOperators.ADD);
    }
}
