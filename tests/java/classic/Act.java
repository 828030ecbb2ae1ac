import java.awt.SplashScreen;
import java.io.File;
import java.io.StringReader;
import java.lang.management.ManagementFactory;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import javax.xml.parsers.DocumentBuilderFactory;
import org.xml.sax.InputSource;

/** Does what its first argument says. */
public class Act {
    static {
        Thread.setDefaultUncaughtExceptionHandler((thread, error) -> System.err.println("handler: " + error));
        if (Boolean.getBoolean("fail.early")) {
            throw new IllegalStateException("initialiser");
        }
    }

    static int depth;

    static void descend() {
        depth++;
        descend();
    }

    public static void main(String[] args) throws Exception {
        switch (args[0]) {
            case "throw":
                throw new IllegalStateException("main");
            case "exit":
                System.exit(Integer.parseInt(args[1]));
                break;
            case "outlive":
                Thread main = Thread.currentThread();
                new Thread(() -> {
                    while (main.isAlive()) {
                        Thread.yield();
                    }
                    System.out.println("outlived main");
                }).start();
                break;
            case "depth":
                try {
                    descend();
                } catch (StackOverflowError expected) {
                    System.out.println("thousands of frames: " + depth / 4000 * 4);
                }
                break;
            case "library":
                Files.lines(Paths.get("/proc/self/maps")).filter(line -> line.endsWith("libjli.so"))
                        .map(line -> line.substring(line.indexOf('/'))).distinct().forEach(System.out::println);
                break;
            case "descriptors":
                for (File link : new File("/proc/self/fd").listFiles()) {
                    if (Files.isSymbolicLink(link.toPath())) {
                        System.out.println(Files.readSymbolicLink(link.toPath()));
                    }
                }
                break;
            case "options":
                System.out.println(ManagementFactory.getRuntimeMXBean().getInputArguments());
                break;
            case "child":
                List<String> command = new ArrayList<>(ManagementFactory.getRuntimeMXBean().getInputArguments());
                command.add(0, System.getProperty("java.home") + "/bin/java");
                command.addAll(Arrays.asList(args).subList(1, args.length));
                System.exit(new ProcessBuilder(command).inheritIO().start().waitFor());
                break;
            case "splash":
                System.out.println(SplashScreen.getSplashScreen().getSize());
                new ProcessBuilder("xwininfo", "-root", "-tree").inheritIO().start().waitFor();
                break;
            case "version":
                System.out.println("version one");
                break;
            case "archive":
                Files.lines(Paths.get("/proc/self/maps")).filter(line -> line.endsWith(".jli-start"))
                        .limit(1).forEach(System.out::println);
                break;
            case "load":
                for (int count = Integer.parseInt(args[2]); count > 0; count--) {
                    new URLClassLoader(new URL[] {new File(args[1]).toURI().toURL()}, null).loadClass("Hello");
                }
                break;
            case "xml":
                DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(new InputSource(new StringReader("<words/>")));
                break;
            case "append":
                Files.write(Paths.get(args[1]), Arrays.asList("ran"), StandardOpenOption.CREATE, StandardOpenOption.APPEND);
                break;
            case "wait":
                System.out.println("waiting");
                System.in.read();
                break;
            default:
                throw new IllegalArgumentException(args[0]);
        }
    }
}
