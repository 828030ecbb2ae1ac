package demo;

import org.eclipse.jetty.client.HttpClient;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.server.handler.ContextHandler;
import org.eclipse.jetty.util.Callback;

/** Jetty's client asks Jetty's server, on the loopback address. */
public class Jetty {
    public static void main(String[] args) throws Exception {
        Server server = new Server();
        ServerConnector connector = new ServerConnector(server);
        connector.setHost("127.0.0.1");
        server.addConnector(connector);
        server.setHandler(new ContextHandler(new Handler.Abstract() {
            @Override
            public boolean handle(Request request, Response response, Callback callback) {
                Content.Sink.write(response, true, "you asked for " + request.getHttpURI().getPathQuery(), callback);
                return true;
            }
        }, "/demo"));
        HttpClient client = new HttpClient();
        try {
            server.start();
            client.start();
            for (String path : new String[] {"/absent", "/demo", "/demo/words?length=3"}) {
                var answer = client.newRequest("127.0.0.1", connector.getLocalPort()).path(path)
                        .timeout(30, java.util.concurrent.TimeUnit.SECONDS).send();
                System.out.println(answer.getStatus() == 200 ? answer.getContentAsString() : answer.getStatus());
            }
        } finally {
            client.stop();
            server.stop();
        }
    }
}
