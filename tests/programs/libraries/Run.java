package demo;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** Notes which files are mapped, so that a test sees the archive, and runs the class that it is given. */
public class Run {
    public static void main(String[] args) throws Exception {
        Files.write(Path.of("maps"), Files.readAllBytes(Path.of("/proc/self/maps")));
        Object rest = Arrays.copyOfRange(args, 1, args.length);
        Class.forName(args[0]).getMethod("main", String[].class).invoke(null, rest);
    }
}
