/** Uses nearly as much of the heap or the stack as stock has. */
public class Limits {
    static int depth(int levels) {
        return levels == 0 ? 0 : 1 + depth(levels - 1);
    }

    public static void main(String[] args) throws Exception {
        if (args[0].equals("array")) {
            long[] large = new long[(int) (Runtime.getRuntime().maxMemory() / 8 * 3 / 4)];
            System.out.println("allocated " + (large.length > 0));
        } else if (args[0].equals("recursion")) {
            // With the small frames of C2, stock's stack holds up to this many levels.
            System.out.println("descended " + depth(60_000));
        }
    }
}
