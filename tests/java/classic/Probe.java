import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.TreeMap;

/** Prints all that a program can see of how it was launched. */
public class Probe {
    public static void main(String[] args) throws Exception {
        for (String arg : args) {
            System.out.println("arg <" + arg + ">");
        }
        System.out.println("options " + ManagementFactory.getRuntimeMXBean().getInputArguments());
        System.out.println("properties " + new TreeMap<>(System.getProperties()));
        TreeMap<String, String> environment = new TreeMap<>(System.getenv());
        environment.remove("JLI_HINTS");
        System.out.println("environment " + environment);
        System.out.println("thread " + Thread.currentThread() + Arrays.toString(new Throwable().getStackTrace()));
        for (String line : Files.readAllLines(Paths.get("/proc/thread-self/status"))) {
            if (line.startsWith("Sig") && !line.startsWith("SigQ")) {
                System.out.println(line);
            }
        }
        System.out.println("primordial " + Files.isSameFile(Paths.get("/proc/thread-self"),
                Paths.get("/proc/self/task").resolve(Files.readSymbolicLink(Paths.get("/proc/self")))));
    }
}
