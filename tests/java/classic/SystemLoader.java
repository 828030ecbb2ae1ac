/** For -Djava.system.class.loader. */
public class SystemLoader extends ClassLoader {
    public SystemLoader(ClassLoader parent) {
        super(parent);
    }
}
