import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.HashMap;
import java.util.Map;

/** A service under load from a thread of its own. Prints how many requests it answers after a minute. */
public class Throughput {
    public static void main(String[] args) throws Exception {
        ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
        Socket client = new Socket(server.getInetAddress(), server.getLocalPort());
        Socket served = server.accept();
        client.setTcpNoDelay(true);
        served.setTcpNoDelay(true);
        Thread service = new Thread(() -> serve(served));
        service.setDaemon(true);
        service.start();
        request(client, 2);
        Thread.sleep(Integer.parseInt(args[0]) * 1000L);
        request(client, 1);
        System.out.println(request(client, 3));
    }

    static long request(Socket client, int seconds) throws Exception {
        long count = 0;
        for (long end = System.nanoTime() + seconds * 1_000_000_000L; System.nanoTime() < end; count++) {
            client.getOutputStream().write(1);
            client.getInputStream().read();
        }
        return count;
    }

    static void serve(Socket socket) {
        try {
            while (socket.getInputStream().read() > 0) {
                Map<Integer, Integer> sums = new HashMap<>();
                for (int next = 0; next < 50_000; next++) {
                    sums.merge(next * 31 % 503, 1, Integer::sum);
                }
                socket.getOutputStream().write(sums.size());
            }
        } catch (java.io.IOException error) {
            throw new java.io.UncheckedIOException(error);
        }
    }
}
