import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import com.sun.source.util.Trees;
import com.sun.tools.javac.api.JavacTaskPool;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.ModuleElement;
import javax.lang.model.element.RecordComponentElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;
import javax.tools.DiagnosticListener;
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
    // The tags of the frames that come from the grader, and those of the answers.
    private static final int COMPILE = 'C';
    private static final int COMPILE_TRIAL = 'T';
    private static final int COMPILED = 'K';
    private static final int COMPILED_WITH_IDENTITY_HASHES = 'H';
    private static final int REJECTED = 'N';

    /** What a context remembers of past compilations must not add up to the limit on memory. */
    private static final int MOST_USES_OF_A_CONTEXT = 200;

    private final JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    private final List<String> options;

    private final Map<String, ClassPath> classPaths = new HashMap<>();
    /** That of the sources in hand. */
    private ClassPath classPath;

    /** A trial is not searched for identity hashes, since it decides nothing. */
    private boolean isTrial;
    /** What was found in the last compilation. */
    private boolean usesIdentityHashes;

    private WarmCompiler(List<String> options) {
        this.options = options;
    }

    public static void main(String[] options) throws IOException {
        new WarmCompiler(List.of(options)).serve();
    }

    private void serve() throws IOException {
        DataInputStream in = new DataInputStream(new BufferedInputStream(System.in));
        DataOutputStream out = new DataOutputStream(new BufferedOutputStream(System.out));
        for (int tag = in.read(); tag == COMPILE || tag == COMPILE_TRIAL; tag = in.read()) {
            List<JavaFileObject> sources = unpackSources(readPart(in));
            String jars = sources.remove(0).getCharContent(true).toString();
            if (!classPaths.containsKey(jars)) {
                classPaths.put(jars, new ClassPath(jars));
            }
            classPath = classPaths.get(jars);
            StringWriter messages = new StringWriter();
            isTrial = tag == COMPILE_TRIAL;
            boolean compiled = isTrial
                    ? compileTrial(sources, messages)
                    : compileProgram(sources, messages);
            if (compiled) {
                out.write(usesIdentityHashes ? COMPILED_WITH_IDENTITY_HASHES : COMPILED);
                writePart(out, classPath.output.packed());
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

    /** Only a success in a used context counts, since a failure might be due to its past. */
    private boolean compileProgram(List<JavaFileObject> sources, StringWriter messages) {
        if (classPath.forPrograms.compile(sources, new StringWriter())) {
            return true;
        }
        classPath.forPrograms.replace();
        return compileInNewContext(sources, messages);
    }

    /** Many trials have errors, and a trial decides nothing, so its context is kept after one. */
    private boolean compileTrial(List<JavaFileObject> sources, StringWriter messages) {
        if (classPath.forTrials.compile(sources, messages)) {
            return true;
        }
        return messages.toString().isEmpty() && compileInNewContext(sources, messages);
    }

    /** What is kept for the compilations that have the same jars on their class path. */
    private final class ClassPath {
        final boolean isEmpty;
        final ClassesInMemory output;
        final Context forPrograms = new Context();
        final Context forTrials = new Context();

        ClassPath(String jars) throws IOException {
            isEmpty = jars.isEmpty();
            List<File> files = new ArrayList<>();
            for (String jar : isEmpty ? new String[0] : jars.split(":")) {
                files.add(new File(jar));
            }
            StandardJavaFileManager manager =
                    compiler.getStandardFileManager(null, null, StandardCharsets.UTF_8);
            manager.setLocation(StandardLocation.CLASS_PATH, files);
            manager.setLocation(StandardLocation.SOURCE_PATH, List.of());
            output = new ClassesInMemory(manager);
        }
    }

    /**
     * All that javac has learnt of the JDK. As in jshell, that is kept from one compilation to the
     * next, and the classes of the last sources are dropped.
     */
    private final class Context {
        private JavacTaskPool pool = new JavacTaskPool(1);
        private int uses;

        /** It fails with no message if the sources need a context of their own. */
        boolean compile(List<JavaFileObject> sources, StringWriter messages) {
            DiagnosticListener<JavaFileObject> listener = found -> messages.write(found + "\n");
            boolean compiled;
            try {
                compiled = pool.getTask(
                        new StringWriter(), classPath.output, listener, options, null, sources,
                        WarmCompiler.this::compile);
            } catch (RuntimeException | AssertionError leftToANewContext) {
                return giveUp(messages);
            }
            // A context would remember a package or a module. With a suite, every submission
            // has the same ones.
            if (classPath.isEmpty && classPath.output.hasPackageOrModule()) {
                return giveUp(messages);
            }
            if (++uses >= MOST_USES_OF_A_CONTEXT) {
                replace();
            }
            return compiled;
        }

        private boolean giveUp(StringWriter messages) {
            messages.getBuffer().setLength(0);
            replace();
            return false;
        }

        void replace() {
            pool = new JavacTaskPool(1);
            uses = 0;
        }
    }

    private boolean compileInNewContext(List<JavaFileObject> sources, StringWriter messages) {
        JavaCompiler.CompilationTask task =
                compiler.getTask(messages, classPath.output, null, options, null, sources);
        return compile((JavacTask) task);
    }

    private boolean compile(JavacTask task) {
        classPath.output.clear();
        IdentityHashFinder finder = new IdentityHashFinder(task);
        // Nor is a suite, whose ordinary runs are never warm.
        if (!isTrial && classPath.isEmpty) {
            task.addTaskListener(finder);
        }
        boolean compiled = task.call();
        usesIdentityHashes = finder.found;
        return compiled;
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

    /**
     * Finds code whose result could depend on the hash code that Object gives: a call of hashCode,
     * or a hash table with such keys. Those codes depend on all that a JVM has done before, so the
     * program cannot run in a warm one. Only the compiler knows the type of a table's keys.
     *
     * <p>It errs on the safe side: a type that might hash by identity is taken to do so.
     */
    private static final class IdentityHashFinder extends TreePathScanner<Void, Void>
            implements TaskListener {
        private static final Set<String> HASHING_METHODS =
                Set.of("hashCode", "hash", "deepHashCode");
        private static final List<String> TABLES = List.of("java.util.Map", "java.util.Set");
        private static final List<String> ORDERED_TABLES = List.of(
                "java.util.EnumMap",
                "java.util.EnumSet",
                "java.util.LinkedHashMap",
                "java.util.LinkedHashSet",
                "java.util.SortedMap",
                "java.util.SortedSet");

        private final Trees trees;
        private final Types types;
        private final Elements elements;
        private boolean found;

        IdentityHashFinder(JavacTask task) {
            trees = Trees.instance(task);
            types = task.getTypes();
            elements = task.getElements();
        }

        /** Once a class has been analysed, each expression in it has its type. */
        @Override
        public void finished(TaskEvent event) {
            if (event.getKind() != TaskEvent.Kind.ANALYZE || event.getTypeElement() == null) {
                return;
            }
            TreePath path = trees.getPath(event.getTypeElement());
            if (path != null) {
                scan(path, null);
            }
        }

        @Override
        public Void visitNewClass(NewClassTree creation, Void unused) {
            found |= mentionsIdentityTable(typeOf(creation));
            return super.visitNewClass(creation, unused);
        }

        @Override
        public Void visitMemberReference(MemberReferenceTree reference, Void unused) {
            found |= HASHING_METHODS.contains(reference.getName().toString());
            found |= mentionsIdentityTable(typeOf(reference));
            return super.visitMemberReference(reference, unused);
        }

        @Override
        public Void visitMethodInvocation(MethodInvocationTree call, Void unused) {
            Element method = trees.getElement(pathTo(call.getMethodSelect()));
            if (method == null) {
                // The program does not compile.
                return null;
            }
            boolean isStatic = method.getModifiers().contains(Modifier.STATIC);
            String name = method.getSimpleName().toString();
            if (isStatic) {
                // Collectors.toSet and its like make tables too.
                found |= mentionsIdentityTable(typeOf(call));
            }
            if (isStatic && HASHING_METHODS.contains(name)) {
                boolean looksIntoArray =
                        method.getEnclosingElement().toString().equals("java.util.Arrays");
                for (ExpressionTree argument : call.getArguments()) {
                    TypeMirror hashed = typeOf(argument);
                    if (looksIntoArray && hashed instanceof ArrayType array) {
                        hashed = array.getComponentType();
                    }
                    found |= hashesByIdentity(hashed, new HashSet<>());
                }
            } else if (name.equals("hashCode")) {
                TypeMirror receiver = method.getEnclosingElement().asType();
                if (call.getMethodSelect() instanceof MemberSelectTree selection) {
                    receiver = typeOf(selection.getExpression());
                }
                found |= hashesByIdentity(receiver, new HashSet<>());
            }
            return super.visitMethodInvocation(call, unused);
        }

        private TreePath pathTo(Tree tree) {
            return new TreePath(getCurrentPath(), tree);
        }

        private TypeMirror typeOf(Tree tree) {
            return trees.getTypeMirror(pathTo(tree));
        }

        /** Whether a type, or one of its arguments, is a hash table with identity-hashed keys. */
        private boolean mentionsIdentityTable(TypeMirror type) {
            if (type == null || type.getKind() != TypeKind.DECLARED) {
                return false;
            }
            DeclaredType declared = (DeclaredType) type;
            for (TypeMirror argument : declared.getTypeArguments()) {
                if (mentionsIdentityTable(argument)) {
                    return true;
                }
            }
            TypeElement table = firstSupertype(declared, TABLES);
            if (table == null || firstSupertype(declared, ORDERED_TABLES) != null) {
                return false;
            }
            TypeMirror key = types.asMemberOf(declared, table.getTypeParameters().get(0));
            return hashesByIdentity(key, new HashSet<>());
        }

        /** The first of the named classes that a type extends or implements, or else null. */
        private TypeElement firstSupertype(DeclaredType type, List<String> names) {
            ModuleElement javaBase = elements.getModuleElement("java.base");
            for (String name : names) {
                TypeElement candidate = elements.getTypeElement(javaBase, name);
                if (types.isSubtype(types.erasure(type), types.erasure(candidate.asType()))) {
                    return candidate;
                }
            }
            return null;
        }

        /** A record can contain itself, so {@code seenRecords} holds those already looked into. */
        private boolean hashesByIdentity(TypeMirror type, Set<Element> seenRecords) {
            if (type == null || type.getKind().isPrimitive()) {
                return false;
            }
            // An array does, and a type variable could stand for anything.
            if (type.getKind() != TypeKind.DECLARED) {
                return true;
            }
            DeclaredType declared = (DeclaredType) type;
            TypeElement element = (TypeElement) declared.asElement();
            // The hash code of a list or a record is made from those of its parts.
            List<TypeMirror> parts = new ArrayList<>(declared.getTypeArguments());
            if (parts.size() < element.getTypeParameters().size()) {
                return true;
            }
            if (element.getKind() == ElementKind.RECORD && seenRecords.add(element)) {
                for (RecordComponentElement component : element.getRecordComponents()) {
                    parts.add(component.asType());
                }
            }
            for (TypeMirror part : parts) {
                if (hashesByIdentity(part, seenRecords)) {
                    return true;
                }
            }
            return !overridesHashCode(element);
        }

        /** The body of a program's own hashCode is searched like any other code. */
        private boolean overridesHashCode(TypeElement type) {
            for (Element member : elements.getAllMembers(type)) {
                if (member instanceof ExecutableElement method
                        && method.getSimpleName().contentEquals("hashCode")
                        && method.getParameters().isEmpty()) {
                    String owner = method.getEnclosingElement().toString();
                    if (!owner.equals("java.lang.Object") && !owner.equals("java.lang.Enum")) {
                        return true;
                    }
                }
            }
            return false;
        }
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
