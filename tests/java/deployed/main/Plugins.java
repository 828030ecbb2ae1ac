package main;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;

/** A loader of the program's own, which prefers its jar to its parent. */
class Plugins extends URLClassLoader {
    Plugins(String jar) throws IOException {
        super(new URL[] {new File(jar).toURI().toURL()}, Plugins.class.getClassLoader());
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        Class<?> known = findLoadedClass(name);
        if (known != null) {
            return known;
        }
        boolean isOwn = findResource(name.replace('.', '/') + ".class") != null;
        return isOwn ? findClass(name) : super.loadClass(name, resolve);
    }
}
