import java.util.HashMap;
import java.util.Map;

/** Defines the classes of one build for one run, so that their static fields start afresh. */
final class WarmHostLoader extends ClassLoader {
    /** Every run asks for the same few classes of the JDK, and the parent is slow to answer. */
    private static final Map<String, Class<?>> SHARED = new HashMap<>();

    private final Map<String, byte[]> classes;

    WarmHostLoader(Map<String, byte[]> classes) {
        super(WarmHost.class.getClassLoader());
        this.classes = classes;
    }

    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve)
            throws ClassNotFoundException {
        byte[] bytes = classes.get(name);
        if (bytes != null) {
            Class<?> loaded = findLoadedClass(name);
            return loaded != null ? loaded : defineClass(name, bytes, 0, bytes.length);
        }
        Class<?> shared = SHARED.get(name);
        if (shared == null) {
            shared = getParent().loadClass(name);
            SHARED.put(name, shared);
        }
        return shared;
    }
}
