package lambdas;

import static jdk.internal.org.objectweb.asm.Opcodes.*;

import java.io.FileWriter;
import java.lang.invoke.MethodHandles;
import java.nio.file.Files;
import java.nio.file.Path;
import jdk.internal.org.objectweb.asm.ClassWriter;
import jdk.internal.org.objectweb.asm.ConstantDynamic;
import jdk.internal.org.objectweb.asm.Handle;
import jdk.internal.org.objectweb.asm.MethodVisitor;
import jdk.internal.org.objectweb.asm.Type;

/** Writes the class Generated, in which a dynamic constant with a side effect precedes a lambda. */
public class Constant {
    private static final String INVOKE = "java/lang/invoke/";
    private static final String HEAD = "(L" + INVOKE + "MethodHandles$Lookup;Ljava/lang/String;";
    private static final String TYPE = "L" + INVOKE + "MethodType;";
    private static final String SITE = ")L" + INVOKE + "CallSite;";

    static class Effect {
        static String make(MethodHandles.Lookup lookup, String name, Class<?> type, String file) throws Exception {
            try (FileWriter effects = new FileWriter(file, true)) {
                effects.write('!');
            }
            return "text";
        }

        static void nothing() {}
    }

    private static Handle method(String owner, String name, String descriptor) {
        return new Handle(H_INVOKESTATIC, owner, name, descriptor, false);
    }

    /** The argument names the file that gets the effects. */
    public static void main(String[] args) throws Exception {
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        writer.visit(V11, ACC_PUBLIC, "lambdas/Generated", null, "java/lang/Object", null);
        MethodVisitor main = writer.visitMethod(ACC_PUBLIC | ACC_STATIC, "main", "([Ljava/lang/String;)V", null, null);
        Handle make = method("lambdas/Constant$Effect", "make", HEAD + "Ljava/lang/Class;Ljava/lang/String;)Ljava/lang/String;");
        Handle concatenate = method(INVOKE + "StringConcatFactory", "makeConcatWithConstants",
                HEAD + TYPE + "Ljava/lang/String;[Ljava/lang/Object;" + SITE);
        main.visitInvokeDynamicInsn("text", "()Ljava/lang/String;", concatenate,
                "\2", new ConstantDynamic("constant", "Ljava/lang/String;", make, args[0]));
        Handle factory = method(INVOKE + "LambdaMetafactory", "metafactory",
                HEAD + TYPE + TYPE + "L" + INVOKE + "MethodHandle;" + TYPE + SITE);
        main.visitInvokeDynamicInsn("run", "()Ljava/lang/Runnable;", factory,
                Type.getType("()V"), method("lambdas/Constant$Effect", "nothing", "()V"), Type.getType("()V"));
        main.visitInsn(RETURN);
        main.visitMaxs(0, 0);
        Files.write(Path.of("classes/lambdas/Generated.class"), writer.toByteArray());
    }
}
