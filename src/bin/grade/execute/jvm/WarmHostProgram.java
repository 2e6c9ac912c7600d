import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.HashMap;
import java.util.Map;

/**
 * The classes of one build, and the loader that each run of them gets.
 *
 * <p>That is a new loader, so that static fields start afresh. But defining classes takes longer than
 * most cases do. So where the grader allows it, one loader is set up and kept, for as long as its
 * static fields hold just what they would in a new one. It is set up after the first run, which has a
 * loader to itself. Once a run has changed a field, every later run has one to itself too.
 */
final class WarmHostProgram {
    private final Map<String, byte[]> classes;

    private boolean mayKeepLoader;
    /** The only class whose static fields could change. It is empty if there is none. */
    private String classWithState;

    /** Both are null while no loader is kept. */
    private ClassLoader keptLoader;
    private WarmHostState state;

    WarmHostProgram(Map<String, byte[]> classes) {
        this.classes = classes;
    }

    void allowKeepingLoader(String onlyClassWithState) {
        mayKeepLoader = true;
        classWithState = onlyClassWithState;
    }

    ClassLoader loaderForRun() {
        return keptLoader != null ? keptLoader : new Loader(classes);
    }

    boolean hasLoaderToSetUp() {
        return mayKeepLoader && keptLoader == null;
    }

    /** It is called between runs, so that its time is no run's. */
    void prepareNextRun() {
        if (!mayKeepLoader) {
            return;
        }
        try {
            if (keptLoader == null) {
                keptLoader = new Loader(classes);
                state = new WarmHostState(keptLoader);
                mayKeepLoader = initializesWithoutStreams();
            } else {
                mayKeepLoader = state.isUnchanged();
            }
        } catch (VirtualMachineError mayHaveLeftTheJdkHalfDone) {
            Runtime.getRuntime().halt(1);
        } catch (ReflectiveOperationException | RuntimeException | Error cannotBeKept) {
            mayKeepLoader = false;
        }
        if (!mayKeepLoader) {
            keptLoader = null;
            state = null;
        }
    }

    /**
     * Runs the static initializer, and remembers the fields that it sets. It gives false if that used
     * or replaced a standard stream, since it then has to do so in each run.
     */
    private boolean initializesWithoutStreams() throws ReflectiveOperationException {
        if (classWithState.isEmpty()) {
            return true;
        }
        WatchedInput in = new WatchedInput();
        WatchedOutput printed = new WatchedOutput();
        PrintStream out = new PrintStream(printed);
        PrintStream err = new PrintStream(printed);
        System.setIn(in);
        System.setOut(out);
        System.setErr(err);
        Thread.currentThread().setContextClassLoader(keptLoader);
        state.rememberStaticFields(Class.forName(classWithState, true, keptLoader));
        boolean hasSameStreams = System.in == in && System.out == out && System.err == err;
        return hasSameStreams && !in.wasUsed && !printed.wasUsed;
    }

    private static final class WatchedInput extends InputStream {
        boolean wasUsed;

        @Override
        public int read() {
            wasUsed = true;
            return -1;
        }

        @Override
        public void close() {
            wasUsed = true;
        }
    }

    private static final class WatchedOutput extends OutputStream {
        boolean wasUsed;

        @Override
        public void write(int value) {
            wasUsed = true;
        }

        @Override
        public void close() {
            wasUsed = true;
        }
    }

    private static final class Loader extends ClassLoader {
        /** Every run asks for the same few classes of the JDK, and the parent is slow to answer. */
        private static final Map<String, Class<?>> SHARED = new HashMap<>();

        private final Map<String, byte[]> classes;

        Loader(Map<String, byte[]> classes) {
            super(WarmHost.class.getClassLoader());
            this.classes = classes;
        }

        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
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
}
