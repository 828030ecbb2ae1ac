import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.concurrent.Callable;
import javax.servlet.http.HttpServletRequest;
import javax.servlet.http.HttpServletResponse;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.handler.AbstractHandler;

/** A service on the loopback address, which gets requests in batches, so that it never waits. */
public class Jetty implements Callable<Object> {
    private static final int BATCH = 100;

    private final Socket socket;
    private final BufferedReader answers;

    public Jetty() throws Exception {
        System.setProperty("org.eclipse.jetty.util.log.announce", "false");
        System.setProperty("org.eclipse.jetty.LEVEL", "WARN");
        Server server = new Server(new InetSocketAddress("127.0.0.1", 0));
        server.setHandler(new Orders());
        server.start();
        socket = new Socket("127.0.0.1", server.getURI().getPort());
        answers = new BufferedReader(new InputStreamReader(socket.getInputStream(), "UTF-8"));
    }

    private static class Orders extends AbstractHandler {
        @Override
        public void handle(String path, Request base, HttpServletRequest request, HttpServletResponse response) throws IOException {
            response.setContentType("text/plain;charset=utf-8");
            for (int count = Integer.parseInt(request.getParameter("count")); count > 0; count--) {
                response.getWriter().printf("%s %d of %s%n", path, count, request.getCookies()[0].getValue());
            }
            response.getWriter().println("end");
            base.setHandled(true);
        }
    }

    @Override
    public Object call() throws IOException {
        StringBuilder requests = new StringBuilder();
        for (int id = 0; id < BATCH; id++) {
            requests.append("GET /orders/" + id + "?count=" + id % 20 + " HTTP/1.1\r\nHost: localhost\r\nCookie: user=ann\r\n\r\n");
        }
        socket.getOutputStream().write(requests.toString().getBytes("UTF-8"));
        int orders = 0;
        for (int ended = 0; ended < BATCH; ) {
            String line = answers.readLine();
            orders += line.startsWith("/orders/") ? 1 : 0;
            ended += line.equals("end") ? 1 : 0;
        }
        return orders;
    }
}
