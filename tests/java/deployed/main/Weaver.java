package main;

import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.nio.charset.StandardCharsets;
import java.security.ProtectionDomain;

/** An agent that changes the mark of every class of the packages a, b and c. */
public class Weaver implements ClassFileTransformer {
    /**
     * An argument names a class to load at once, and the agent then tells what it finds. After "boot:"
     * it names one of which the boot loader gets a copy.
     */
    public static void premain(String argument, Instrumentation instrumentation) throws Exception {
        instrumentation.addTransformer(new Weaver());
        if (argument != null && argument.startsWith("boot:")) {
            defineInBootLoader(argument.substring("boot:".length()));
        } else if (argument != null && !argument.isEmpty()) {
            Object source = Class.forName(argument).getProtectionDomain().getCodeSource().getLocation();
            System.out.println("agent finds " + source + " on " + System.getProperty("java.class.path"));
        }
    }

    public static void agentmain(String argument, Instrumentation instrumentation) throws Exception {
        premain(argument, instrumentation);
    }

    /** As Byte Buddy does. It needs the package jdk.internal.misc to be exported. */
    private static void defineInBootLoader(String name) throws Exception {
        byte[] content = remarked(Main.read(ClassLoader.getSystemResourceAsStream(name.replace('.', '/') + ".class")), "boot:");
        Class<?> unsafe = Class.forName("jdk.internal.misc.Unsafe");
        unsafe.getMethod("defineClass", String.class, byte[].class, int.class, int.class, ClassLoader.class, ProtectionDomain.class)
                .invoke(unsafe.getMethod("getUnsafe").invoke(null), name, content, 0, content.length, null, null);
    }

    static byte[] remarked(byte[] content, String mark) {
        String text = new String(content, StandardCharsets.ISO_8859_1);
        return text.replace("mark:", mark).getBytes(StandardCharsets.ISO_8859_1);
    }

    @Override
    public byte[] transform(
            ClassLoader loader, String name, Class<?> old, ProtectionDomain domain, byte[] content) {
        if (name != null && name.contains("anchor")) {
            System.out.println("agent sees " + name);
        }
        return name != null && name.indexOf('/') == 1 ? remarked(content, "seen:") : null;
    }
}
