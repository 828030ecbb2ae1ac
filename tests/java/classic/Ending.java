import java.io.File;
import java.nio.channels.Pipe;
import java.nio.ByteBuffer;
import java.nio.file.FileSystems;
import java.util.concurrent.CountDownLatch;

/** Ends with daemon threads in native code, and with work to be done at its exit. */
public class Ending {
    static native void shortCall();

    interface Work {
        void run() throws Exception;
    }

    static void inDaemon(Work work) {
        Thread daemon = new Thread(() -> {
            try {
                work.run();
            } catch (Exception error) {
                error.printStackTrace();
            }
        });
        daemon.setDaemon(true);
        daemon.start();
    }

    public static void main(String[] args) throws Exception {
        System.load(new File("libending.so").getAbsolutePath());
        File temporary = new File("temporary");
        System.out.println("created " + temporary.createNewFile());
        temporary.deleteOnExit();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            // The hook outlasts the VM's wait, however long that is.
            java.util.concurrent.locks.LockSupport.parkNanos(400_000_000);
            System.out.println("shutdown hook");
        }));
        FileSystems.getDefault().newWatchService();
        inDaemon(() -> Pipe.open().source().read(ByteBuffer.allocate(1)));
        CountDownLatch calls = new CountDownLatch(100);
        inDaemon(() -> {
            while (true) {
                shortCall();
                calls.countDown();
            }
        });
        calls.await();
        if (args[0].equals("exit")) {
            System.exit(3);
        }
    }
}
