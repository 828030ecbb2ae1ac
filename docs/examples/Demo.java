import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.Arrays;

/** Shows its arguments, and which libjli.so started it. */
public class Demo {
    public static void main(String[] args) throws Exception {
        System.out.println("Hello from Java " + System.getProperty("java.version") + ", with " + Arrays.toString(args));
        String mapping = Files.lines(Paths.get("/proc/self/maps"), StandardCharsets.UTF_8)
                .filter(line -> line.endsWith("libjli.so")).findFirst().get();
        System.out.println("Launched by " + mapping.substring(mapping.indexOf('/')));
    }
}
