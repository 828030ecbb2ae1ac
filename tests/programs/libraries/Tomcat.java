package demo;

import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.net.URI;
import java.util.logging.Level;
import java.util.logging.Logger;

/** An embedded Tomcat answers one request, on the loopback address. */
public class Tomcat {
    public static void main(String[] args) throws Exception {
        Logger.getLogger("").setLevel(Level.SEVERE);
        var tomcat = new org.apache.catalina.startup.Tomcat();
        tomcat.setBaseDir("target");
        tomcat.setPort(0);
        tomcat.getConnector().setProperty("address", "127.0.0.1");
        var context = tomcat.addContext("", null);
        tomcat.addServlet("", "echo", new HttpServlet() {
            @Override
            protected void doGet(HttpServletRequest request, HttpServletResponse response) throws IOException {
                response.getWriter().print("you asked for " + request.getParameter("word"));
            }
        });
        context.addServletMappingDecoded("/*", "echo");
        try {
            tomcat.start();
            var url = URI.create("http://127.0.0.1:" + tomcat.getConnector().getLocalPort() + "/?word=tea").toURL();
            System.out.println(new String(url.openStream().readAllBytes()));
        } finally {
            tomcat.stop();
            tomcat.destroy();
        }
    }
}
