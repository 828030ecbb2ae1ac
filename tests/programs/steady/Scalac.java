import java.io.File;
import java.util.concurrent.Callable;

/** Compiles a small program. */
public class Scalac implements Callable<Object> {
    @Override
    public Object call() {
        scala.tools.nsc.Main.process(new String[] {"-usejavacp", "-nobootcp", "-d", "target", "Words.scala"});
        return scala.tools.nsc.Main.reporter().hasErrors() + "/" + new File("target/Words.class").length();
    }
}
