import com.sun.management.HotSpotDiagnosticMXBean;
import java.io.RandomAccessFile;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Looks at the VM's flags and at the launcher's threads. Each argument is one step. */
public class Flags {
    static final HotSpotDiagnosticMXBean VM = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);

    static String value(String flag) {
        return VM.getVMOption(flag).getValue();
    }

    static String thresholds() {
        return Stream.of("3Invocation", "3MinInvocation", "3Compile", "4Invocation", "4MinInvocation", "4Compile", "4BackEdge")
                .map(name -> value("Tier" + name + "Threshold")).collect(Collectors.joining(" "));
    }

    /** Writes a number to a variable of the VM, as a tool of another's might. */
    static void overwrite(long offset, long number) throws Exception {
        String mapping = Files.lines(Paths.get("/proc/self/maps")).filter(line -> line.endsWith("libjvm.so")).findFirst().get();
        try (RandomAccessFile memory = new RandomAccessFile("/proc/self/mem", "rw")) {
            memory.seek(Long.parseLong(mapping.split("-")[0], 16) + offset);
            byte[] bytes = new byte[8];
            java.nio.ByteBuffer.wrap(bytes).order(java.nio.ByteOrder.nativeOrder()).putLong(number);
            memory.write(bytes);
        }
    }

    /** How often the process's first thread has gone to sleep, once it sleeps. */
    static String sleepsOfFirstThread() throws Exception {
        while (true) {
            List<String> status = Files.readAllLines(Paths.get("/proc/self/status"));
            if (status.contains("State:\tS (sleeping)")) {
                return status.stream().filter(line -> line.startsWith("voluntary")).findFirst().get();
            }
        }
    }

    /** The VM names its own threads, and the launcher does not. */
    static long unnamedThreads() throws Exception {
        long count = 0;
        for (Path task : Files.newDirectoryStream(Paths.get("/proc/self/task"))) {
            try {
                count += Files.readAllLines(task.resolve("comm")).contains("java") ? 1 : 0;
            } catch (java.io.IOException ended) {
                // A compiler's thread may end at any time.
            }
        }
        return count;
    }

    public static void main(String[] steps) throws Exception {
        for (String step : steps) {
            if (step.equals("thresholds")) {
                System.out.println("thresholds " + thresholds());
            } else if (step.equals("await-end")) {
                while (!value("Tier4BackEdgeThreshold").equals("40000")) {
                    Thread.sleep(10);
                }
            } else if (step.startsWith("overwrite=")) {
                overwrite(Long.parseLong(step.split("=")[1], 16), 7777);
            } else if (step.equals("wakes")) {
                String before = sleepsOfFirstThread();
                Thread.sleep(1000);
                System.out.println("wakes " + !sleepsOfFirstThread().equals(before));
            } else if (step.equals("threads")) {
                System.out.println("unnamed threads " + unnamedThreads());
            } else {
                System.out.println(step + " " + value(step));
            }
        }
    }
}
