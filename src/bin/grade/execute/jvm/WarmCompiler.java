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
 * Compiles one set of sources after another, with its arguments as javac's options. It answers each
 * frame of sources with K and the classes, or N and the messages. It runs none of them.
 */
final class WarmCompiler {
    /** What a context remembers of past compilations must not add up to the limit on memory. */
    private static final int MOST_REUSES = 200;

    private static JavacTaskPool pool;
    private static int reuses = MOST_REUSES;

    private WarmCompiler() {}

    public static void main(String[] options) throws IOException {
        DataInputStream in = new DataInputStream(new BufferedInputStream(System.in));
        DataOutputStream out = new DataOutputStream(new BufferedOutputStream(System.out));
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        StandardJavaFileManager jdk = compiler.getStandardFileManager(null, null, StandardCharsets.UTF_8);
        jdk.setLocation(StandardLocation.CLASS_PATH, List.of());
        jdk.setLocation(StandardLocation.SOURCE_PATH, List.of());
        Output output = new Output(jdk);
        while (in.read() >= 0) {
            List<JavaFileObject> sources = new ArrayList<>();
            for (DataInputStream files = new DataInputStream(new ByteArrayInputStream(read(in))); files.available() > 0; ) {
                sources.add(new Source(text(read(files)), text(read(files))));
            }
            StringWriter messages = new StringWriter();
            output.classes.clear();
            boolean compiled = compileQuickly(output, List.of(options), sources)
                    || compiler.getTask(messages, output, null, List.of(options), null, sources).call();
            if (!compiled && !messages.toString().contains(": error: ")) {
                // The compiler itself broke down, and the real javac should have its say.
                return;
            }
            out.write(compiled ? 'K' : 'N');
            write(out, compiled ? output.packed() : messages.toString().getBytes(StandardCharsets.UTF_8));
            out.flush();
        }
    }

    /**
     * Compiles as jshell does, keeping what javac has learnt of the JDK and dropping the last sources'
     * classes. Only a success counts, and only after other successes: javac would remember a package.
     */
    private static boolean compileQuickly(Output output, List<String> options, List<JavaFileObject> sources) {
        if (++reuses >= MOST_REUSES) {
            pool = new JavacTaskPool(1);
            reuses = 0;
        }
        try {
            boolean compiled =
                    pool.getTask(new StringWriter(), output, new DiagnosticCollector<>(), options, null, sources, task -> task.call());
            if (compiled && output.classes.keySet().stream().noneMatch(name -> name.matches(".*[.-].*"))) {
                return true;
            }
        } catch (RuntimeException | AssertionError leftToAFreshContext) {
            // The caller tries again.
        }
        reuses = MOST_REUSES;
        output.classes.clear();
        return false;
    }

    private static byte[] read(DataInputStream in) throws IOException {
        return in.readNBytes(in.readInt());
    }

    private static void write(DataOutputStream out, byte[] bytes) throws IOException {
        out.writeInt(bytes.length);
        out.write(bytes);
    }

    private static String text(byte[] bytes) {
        return new String(bytes, StandardCharsets.UTF_8);
    }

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
    private static final class Output extends ForwardingJavaFileManager<StandardJavaFileManager> {
        private final Map<String, ByteArrayOutputStream> classes = new LinkedHashMap<>();

        Output(StandardJavaFileManager jdk) {
            super(jdk);
        }

        @Override
        public JavaFileObject getJavaFileForOutput(
                Location location, String name, JavaFileObject.Kind kind, FileObject sibling) {
            return new SimpleJavaFileObject(URI.create("memory:/class"), kind) {
                @Override
                public OutputStream openOutputStream() {
                    classes.put(name, new ByteArrayOutputStream());
                    return classes.get(name);
                }
            };
        }

        byte[] packed() throws IOException {
            ByteArrayOutputStream packed = new ByteArrayOutputStream();
            DataOutputStream out = new DataOutputStream(packed);
            for (Map.Entry<String, ByteArrayOutputStream> entry : classes.entrySet()) {
                write(out, entry.getKey().getBytes(StandardCharsets.UTF_8));
                write(out, entry.getValue().toByteArray());
            }
            return packed.toByteArray();
        }
    }
}
