import com.sun.tools.javac.api.JavacTaskPool;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.tools.DiagnosticCollector;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/**
 * Compiles one set of sources after another, and runs none of them.
 *
 * <p>Its arguments are javac's options. Its standard input and output carry frames to and from the
 * grader. {@code frames.rs} describes a frame, and {@code pool.rs} is the other side.
 */
final class WarmCompiler {
    // The tag of the frames that come from the grader, and those of the answers.
    private static final int COMPILE = 'C';
    private static final int COMPILED = 'K';
    private static final int REJECTED = 'N';

    /** What a context remembers of past compilations must not add up to the limit on memory. */
    private static final int MOST_USES_OF_A_CONTEXT = 200;

    private final JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    private final List<String> options;
    private final ClassesInMemory output;

    /** It holds one context, which is all that javac has learnt of the JDK. */
    private JavacTaskPool pool = new JavacTaskPool(1);

    private int usesOfContext;

    private WarmCompiler(List<String> options) throws IOException {
        this.options = options;
        StandardJavaFileManager jdkOnly =
                compiler.getStandardFileManager(null, null, StandardCharsets.UTF_8);
        jdkOnly.setLocation(StandardLocation.CLASS_PATH, List.of());
        jdkOnly.setLocation(StandardLocation.SOURCE_PATH, List.of());
        output = new ClassesInMemory(jdkOnly);
    }

    public static void main(String[] options) throws IOException {
        new WarmCompiler(List.of(options)).serve();
    }

    private void serve() throws IOException {
        DataInputStream in = new DataInputStream(new BufferedInputStream(System.in));
        DataOutputStream out = new DataOutputStream(new BufferedOutputStream(System.out));
        while (in.read() == COMPILE) {
            List<JavaFileObject> sources = unpackSources(readPart(in));
            StringWriter messages = new StringWriter();
            if (compileInUsedContext(sources) || compileInNewContext(sources, messages)) {
                out.write(COMPILED);
                writePart(out, output.packed());
            } else if (messages.toString().contains(": error: ")) {
                out.write(REJECTED);
                writePart(out, messages.toString().getBytes(StandardCharsets.UTF_8));
            } else {
                // The compiler itself broke down, and the real javac should have its say.
                return;
            }
            out.flush();
        }
    }

    /**
     * Compiles as jshell does, keeping what javac has learnt of the JDK and dropping the classes of
     * the last sources. Only a success counts. After anything else the context is replaced, since
     * it might remember something of these sources.
     */
    private boolean compileInUsedContext(List<JavaFileObject> sources) {
        output.clear();
        boolean compiled;
        try {
            compiled = pool.getTask(
                    new StringWriter(),
                    output,
                    new DiagnosticCollector<>(),
                    options,
                    null,
                    sources,
                    task -> task.call());
        } catch (RuntimeException | AssertionError leftToANewContext) {
            compiled = false;
        }
        // A context would remember a package or a module.
        boolean succeeded = compiled && !output.hasPackageOrModule();
        usesOfContext++;
        if (!succeeded || usesOfContext >= MOST_USES_OF_A_CONTEXT) {
            pool = new JavacTaskPool(1);
            usesOfContext = 0;
        }
        return succeeded;
    }

    private boolean compileInNewContext(List<JavaFileObject> sources, StringWriter messages) {
        output.clear();
        return compiler.getTask(messages, output, null, options, null, sources).call();
    }

    private static List<JavaFileObject> unpackSources(byte[] payload) throws IOException {
        List<JavaFileObject> sources = new ArrayList<>();
        DataInputStream files = new DataInputStream(new ByteArrayInputStream(payload));
        while (files.available() > 0) {
            String name = new String(readPart(files), StandardCharsets.UTF_8);
            String text = new String(readPart(files), StandardCharsets.UTF_8);
            sources.add(new Source(name, text));
        }
        return sources;
    }

    /** Reads a length, and then that many bytes. */
    private static byte[] readPart(DataInputStream in) throws IOException {
        return in.readNBytes(in.readInt());
    }

    private static void writePart(DataOutputStream out, byte[] bytes) throws IOException {
        out.writeInt(bytes.length);
        out.write(bytes);
    }

    /** A source file that exists only in memory. */
    private static final class Source extends SimpleJavaFileObject {
        private final String name;
        private final String text;

        Source(String name, String text) {
            super(URI.create("memory:/" + name.replace("$", "%24")), Kind.SOURCE);
            this.name = name;
            this.text = text;
        }

        @Override
        public String getName() {
            return name;
        }

        @Override
        public CharSequence getCharContent(boolean ignoreEncodingErrors) {
            return text;
        }
    }

    /** Keeps a compilation's classes in memory, where no later one can find them. */
    private static final class ClassesInMemory
            extends ForwardingJavaFileManager<StandardJavaFileManager> {
        private final Map<String, ByteArrayOutputStream> classes = new LinkedHashMap<>();

        ClassesInMemory(StandardJavaFileManager jdk) {
            super(jdk);
        }

        @Override
        public JavaFileObject getJavaFileForOutput(
                Location location, String name, JavaFileObject.Kind kind, FileObject sibling) {
            return new SimpleJavaFileObject(URI.create("memory:/class"), kind) {
                @Override
                public OutputStream openOutputStream() {
                    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
                    classes.put(name, bytes);
                    return bytes;
                }
            };
        }

        void clear() {
            classes.clear();
        }

        boolean hasPackageOrModule() {
            for (String name : classes.keySet()) {
                if (name.contains(".") || name.endsWith("-info")) {
                    return true;
                }
            }
            return false;
        }

        byte[] packed() throws IOException {
            ByteArrayOutputStream packed = new ByteArrayOutputStream();
            DataOutputStream out = new DataOutputStream(packed);
            for (Map.Entry<String, ByteArrayOutputStream> entry : classes.entrySet()) {
                writePart(out, entry.getKey().getBytes(StandardCharsets.UTF_8));
                writePart(out, entry.getValue().toByteArray());
            }
            return packed.toByteArray();
        }
    }
}
