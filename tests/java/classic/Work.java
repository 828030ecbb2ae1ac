import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.HashMap;
import java.util.Map;

/** The kinds of run that JLI_START=auto must tell apart. */
public class Work {
    public static void main(String[] args) throws Exception {
        if (args[0].equals("loop")) {
            System.out.println("size " + loop(Long.parseLong(args[1]) * 1_000_000));
        } else if (args[0].equals("listen")) {
            ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
            idle();
            socket.close();
        } else if (args[0].equals("idle")) {
            idle();
        } else if (args[0].equals("fail")) {
            System.exit(1);
        }
    }

    static void idle() throws Exception {
        System.out.println("waiting");
        System.in.read();
    }

    static int loop(long count) {
        Map<Integer, Integer> sums = new HashMap<>();
        for (long next = 0; next < count; next++) {
            sums.merge((int) (next * 31 % 5003), 1, Integer::sum);
        }
        return sums.size();
    }
}
