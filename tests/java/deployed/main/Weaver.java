package main;

import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.nio.charset.StandardCharsets;
import java.security.ProtectionDomain;

/** An agent that changes the mark of every class of the packages a, b and c. */
public class Weaver implements ClassFileTransformer {
    /** An argument names a class to load at once. The agent then tells what it finds. */
    public static void premain(String argument, Instrumentation instrumentation) throws Exception {
        instrumentation.addTransformer(new Weaver());
        if (argument != null && !argument.isEmpty()) {
            Object source = Class.forName(argument).getProtectionDomain().getCodeSource().getLocation();
            System.out.println("agent finds " + source + " on " + System.getProperty("java.class.path"));
        }
    }

    public static void agentmain(String argument, Instrumentation instrumentation) throws Exception {
        premain(argument, instrumentation);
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
