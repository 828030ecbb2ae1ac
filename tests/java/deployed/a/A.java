package a;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;

/** Tests replace the text "mark:unset" in each class file, so that every copy can be told apart. */
public class A {
    @Override
    public String toString() {
        return "mark:unset";
    }

    /** Its default method makes the VM initialise it together with any lambda of its type. */
    public interface Face {
        boolean IS_NOTED = note();

        String name();

        default String greeting() {
            return name() + "mark:unset";
        }

        /** Tests replace the file's name too. */
        static boolean note() {
            try (FileOutputStream effects = new FileOutputStream("/dev/null", true)) {
                effects.write('!');
                return true;
            } catch (IOException error) {
                throw new UncheckedIOException(error);
            }
        }
    }

    public static class Caller {
        @Override
        public String toString() {
            Face face = () -> "mark:unset";
            return face.greeting();
        }
    }

    public static class Late {
        @Override
        public String toString() {
            return "mark:unset";
        }
    }
}
