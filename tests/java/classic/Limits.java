/** Uses nearly as much of the heap or the stack as stock has. */
public class Limits {
    /** Each frame holds a longer text, so a larger stack would need far more heap. */
    static int walk(String path) {
        return walk(path + "/") + path.length();
    }

    public static void main(String[] args) throws Exception {
        if (args[0].equals("array")) {
            long[] large = new long[(int) (Runtime.getRuntime().maxMemory() / 8 * 3 / 4)];
            System.out.println("allocated " + (large.length > 0));
        } else if (args[0].equals("recursion")) {
            try {
                walk("");
            } catch (StackOverflowError expected) {
                System.out.println("a cycle");
            }
        }
    }
}
