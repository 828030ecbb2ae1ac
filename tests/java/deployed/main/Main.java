package main;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.security.CodeSource;
import java.util.Arrays;
import java.util.Collections;

/** Performs its arguments, each VERB or VERB=OBJECT, and prints all that it can learn on the way. */
public class Main {
    private static final ClassLoader LOADER = Main.class.getClassLoader();
    private static ClassLoader plugins;
    private static ClassLoader nested;

    public static void main(String[] actions) throws Exception {
        String report = System.getenv("MAPS_FILE");
        if (report != null) {
            Files.write(Paths.get(report), Files.readAllBytes(Paths.get("/proc/self/maps")));
        }
        for (String action : actions) {
            String[] words = action.split("=", 2);
            Object result;
            try {
                result = perform(words[0], words[words.length - 1]);
            } catch (Exception | LinkageError | OutOfMemoryError error) {
                // Identity hash codes differ with any archive.
                result = (error + ", " + error.getCause()).replaceAll("@[0-9a-f]+", "@");
            }
            System.out.println(action + ": " + result);
        }
    }

    private static Object perform(String verb, String object) throws Exception {
        switch (verb) {
            case "use":
                return describe(Class.forName(object));
            case "plugin":
                plugins = plugins != null ? plugins : new Plugins(System.getProperty("plugins"));
                return describe(plugins.loadClass(object));
            case "nested":
                nested = nested != null ? nested : new Nested(System.getProperty("outer"), System.getProperty("spelling"));
                return describe(nested.loadClass(object));
            case "find":
                return Collections.list(LOADER.getResources(fileOf(object)));
            case "patch":
                return describe(patch(object));
            case "inject":
                Method find = ClassLoader.class.getDeclaredMethod("findLoadedClass", String.class);
                find.setAccessible(true);
                return describe(find.invoke(LOADER, object) == null ? patch(object) : Class.forName(object));
            case "new":
                return Class.forName(object).getConstructor().newInstance();
            case "guard":
                System.setSecurityManager(new SecurityManager());
                return "guarded";
            case "change":
                // Java has every jar open from here on, also on stock.
                LOADER.getResource("absent");
                return new ProcessBuilder("sh", "-ec", System.getenv("CHANGE")).inheritIO().start().waitFor();
            case "copy":
                return Files.copy(Paths.get(object.split(":")[0]), Paths.get(object.split(":")[1]));
            case "attach":
                return attach(object);
            case "property":
                return System.getProperty(object);
            case "allocate":
                return new byte[Integer.parseInt(object) << 20].length;
            case "serve":
                System.out.println("Started");
                Thread.sleep(Long.MAX_VALUE);
                return null;
            case "wait":
                System.out.println("waiting");
                return System.in.read();
            case "exit":
                System.exit(Integer.parseInt(object));
                return null;
            default:
                throw new AssertionError(verb);
        }
    }

    private static String describe(Class<?> type) throws Exception {
        CodeSource source = type.getProtectionDomain().getCodeSource();
        Package home = type.getPackage();
        return Arrays.asList(
                type.getConstructor().newInstance(),
                source.getLocation(),
                type.getSigners() == null ? "unsigned" : "signed",
                home != null && home.isSealed() ? "sealed" : "open",
                home == null ? null : home.getImplementationVersion(),
                type.getClassLoader() == LOADER ? "application" : "other",
                type.getProtectionDomain() == Main.class.getProtectionDomain() ? "main's domain" : "own domain").toString();
    }

    private static String fileOf(String name) {
        return name.replace('.', '/') + ".class";
    }

    /** Defines a changed copy of a class before its first use, as Javassist does. */
    private static Class<?> patch(String name) throws Exception {
        byte[] content = Weaver.remarked(read(LOADER.getResourceAsStream(fileOf(name))), "mend:");
        Method define = ClassLoader.class.getDeclaredMethod(
                "defineClass", String.class, byte[].class, int.class, int.class);
        define.setAccessible(true);
        return (Class<?>) define.invoke(LOADER, name, content, 0, content.length);
    }

    private static String attach(String agent) throws Exception {
        Class<?> type = Class.forName("com.sun.tools.attach.VirtualMachine");
        String pid = Files.readSymbolicLink(Paths.get("/proc/self")).toString();
        Object self = type.getMethod("attach", String.class).invoke(null, pid);
        type.getMethod("loadAgent", String.class).invoke(self, agent);
        return "attached";
    }

    static byte[] read(InputStream stream) throws IOException {
        ByteArrayOutputStream all = new ByteArrayOutputStream();
        for (int next = stream.read(); next >= 0; next = stream.read()) {
            all.write(next);
        }
        return all.toByteArray();
    }
}
