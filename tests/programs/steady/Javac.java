import java.io.File;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/** Compiles this folder. */
public class Javac implements Callable<Object> {
    @Override
    public Object call() {
        Stream<String> options = Stream.of("-proc:none", "-nowarn", "-d", "target", "-cp", System.getProperty("java.class.path"));
        Stream<String> sources = Stream.of(new File("steady").listFiles()).map(File::getPath).filter(name -> name.endsWith(".java"));
        int status = ToolProvider.getSystemJavaCompiler().run(null, null, null, Stream.concat(options, sources).toArray(String[]::new));
        return status + "/" + new File("target/Javac.class").length();
    }
}
