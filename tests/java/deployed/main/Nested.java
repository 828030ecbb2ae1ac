package main;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.security.CodeSource;
import java.security.SecureClassLoader;
import java.security.cert.Certificate;
import java.util.HashMap;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipInputStream;

/** A loader for the jar lib/inner.jar within another, as Spring Boot and Tomcat have. */
class Nested extends SecureClassLoader {
    private final Map<String, byte[]> files = new HashMap<>();
    private final CodeSource source;

    /** The spelling is that of the classes' URL, with OUTER and INNER for the two names. */
    Nested(String outer, String spelling) throws IOException {
        super(Nested.class.getClassLoader());
        String url = spelling.replace("OUTER", new File(outer).getCanonicalPath()).replace("INNER", "lib/inner.jar");
        source = new CodeSource(new URL("jar", "", -1, url), (Certificate[]) null);
        try (ZipFile jar = new ZipFile(outer)) {
            ZipInputStream inner = new ZipInputStream(jar.getInputStream(jar.getEntry("lib/inner.jar")));
            for (ZipEntry entry = inner.getNextEntry(); entry != null; entry = inner.getNextEntry()) {
                files.put(entry.getName(), Main.read(inner));
            }
        }
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        Class<?> known = findLoadedClass(name);
        byte[] content = files.get(name.replace('.', '/') + ".class");
        if (known != null || content == null) {
            return known != null ? known : super.loadClass(name, resolve);
        }
        return defineClass(name, content, 0, content.length, source);
    }
}
