package selfcheck;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/** Builds copies of a student's files, for every way in which an exercise's cases enter them. */
final class KitBuild {
    private static final String STUDENT_CLASS = "AnswerKeyStudentClass";
    private static final String EXIT = "(?<![\\w.])((java\\.lang\\.)?System\\s*\\.\\s*exit"
            + "|Runtime\\s*\\.\\s*getRuntime\\(\\)\\s*\\.\\s*(exit|halt))\\b";
    private static final Pattern CASE_FILE = Pattern.compile("AnswerKeyCase(\\d+)\\.java");

    /** A folder of classes and the command that starts in it, or else why there is none. */
    record Program(Path classes, List<String> command, List<String> failure) {
        static Program failed(String sentence, String message) {
            return new Program(null, null, KitWords.failure(sentence, KitWords.block("Java says:", message)));
        }
    }

    private record Rejection(String file, String message) {}

    private record Compilation(Path classes, List<Rejection> rejections) {
        Program program(String sentence, String... command) {
            return rejections.isEmpty()
                    ? new Program(classes, List.of(command), List.of())
                    : Program.failed(sentence, rejections.get(0).message);
        }
    }

    /** It has the failure if the student's own code does not compile. */
    final Program main;

    final Map<String, byte[]> ownFiles;

    private final Program withDrivers;
    private final Map<Integer, Program> calls = new HashMap<>();
    private final KitData kit;
    private final KitJson exercise;

    KitBuild(KitData kit, KitJson exercise, KitSources sources, KitSource own) throws IOException {
        this.kit = kit;
        this.exercise = exercise;
        Map<String, String> drivers = texts("drivers");
        KitSource start = exercise.is("runs_main") && drivers.isEmpty() ? sources.programFor(own) : own;
        for (KitSource provided : sources.provided) {
            if (provided.properName().equals(exercise.text("provided_start"))) {
                start = provided;
            }
        }
        List<KitSource> used = sources.withReferences(List.of(own, start), exercise.get("library").texts("needs"));
        ownFiles = KitFiles.of(sources.data, used, exercise);
        Map<String, String> files = new HashMap<>();
        for (KitSource source : used) {
            files.put(source.properName(), source.text);
        }
        main = compile(files).program("your code does not compile.", start.classToRun(exercise.text("file")));
        files.putAll(drivers);
        boolean isBuilt = main.failure.isEmpty();
        withDrivers = drivers.isEmpty() || !isBuilt ? main : compile(files).program(misfit("the test driver"));
        if (isBuilt && exercise.has("library")) {
            String name = exercise.get("library").text("name");
            addCalls(used, own.classes.contains(name) ? name : own.properName().replace(".java", ""));
        }
    }

    Program program(KitJson trial, List<String> driver) {
        if (trial.has("calls")) {
            return calls.get(trial.whole("calls"));
        }
        return driver.isEmpty() ? main : new Program(withDrivers.classes, driver, withDrivers.failure);
    }

    private static String misfit(String what) {
        return what + " does not compile with your code. Check your names and types.";
    }

    private Map<String, String> texts(String key) throws IOException {
        Map<String, String> texts = new HashMap<>();
        kit.read(exercise.get(key)).forEach((path, bytes) -> texts.put(path, KitText.decodeFile(bytes)));
        return texts;
    }

    /** A case that does not compile is left out, so that a missing method fails only those that use it. */
    private void addCalls(List<KitSource> used, String ownClass) throws IOException {
        Map<String, String> files = texts("harness");
        if (files.isEmpty()) {
            return;
        }
        files.replaceAll((path, text) -> text.replace(STUDENT_CLASS, ownClass));
        for (KitSource source : used) {
            files.put(source.properName(), source.replacing(EXIT, "AnswerKeyPrompt.exit").text);
        }
        Compilation compilation;
        int leftOut;
        do {
            leftOut = calls.size();
            compilation = compile(files);
            for (Rejection rejection : compilation.rejections) {
                Matcher name = CASE_FILE.matcher(rejection.file);
                if (name.matches()) {
                    String message = rejection.message.replaceAll("(?m)^\\s*location: class AnswerKey.*\n", "");
                    calls.putIfAbsent(Integer.valueOf(name.group(1)), Program.failed(misfit("this case"), message));
                    files.put(rejection.file, "class AnswerKeyCase" + name.group(1) + " { static void run$() {} }");
                }
            }
        } while (calls.size() > leftOut);

        List<String> texts = exercise.texts("calls");
        for (int index = 0; index < texts.size(); index++) {
            calls.putIfAbsent(index, compilation.program(misfit("this case"), "AnswerKeyCalls", "" + index));
            for (String name : missingClasses(texts.get(index), used)) {
                calls.put(index, Program.failed("this case needs a class " + name + " of your own.", ""));
            }
        }
    }

    /** Otherwise Stack would quietly mean Java's own, and a student who wrote none would pass. */
    private List<String> missingClasses(String caseText, List<KitSource> used) {
        List<String> names = new ArrayList<>(exercise.get("library").texts("needs"));
        names.retainAll(new KitSource("", caseText).words);
        names.removeIf(name -> !Character.isUpperCase(name.charAt(0)));
        names.removeIf(name -> used.stream().anyMatch(source -> source.defines(name)));
        return names;
    }

    private Compilation compile(Map<String, String> texts) throws IOException {
        Map<String, byte[]> files = new HashMap<>();
        texts.forEach((path, text) -> files.put(path, text.getBytes(StandardCharsets.UTF_8)));
        Path folder = kit.newFolder(KitFiles.addWhereFree(files, ownFiles));
        List<String> options = new ArrayList<>(List.of("-proc:none", "-nowarn", "-Xmaxerrs", "2000"));
        options.addAll(List.of("-XDstringConcat=inline", "-cp", kit.classPath(folder), "-d", folder.toString()));
        options.addAll(exercise.get("languages").get("java").texts("flags"));
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        DiagnosticCollector<JavaFileObject> found = new DiagnosticCollector<>();
        try (StandardJavaFileManager manager = compiler.getStandardFileManager(found, null, StandardCharsets.UTF_8)) {
            Path[] paths = files.keySet().stream().sorted().map(folder::resolve).toArray(Path[]::new);
            if (compiler.getTask(null, manager, found, options, null, manager.getJavaFileObjects(paths)).call()) {
                return new Compilation(folder, List.of());
            }
        }
        List<Rejection> rejections = new ArrayList<>();
        for (Diagnostic<? extends JavaFileObject> diagnostic : found.getDiagnostics()) {
            if (diagnostic.getKind() != Diagnostic.Kind.NOTE) {
                rejections.add(rejection(diagnostic));
            }
        }
        return new Compilation(folder, rejections);
    }

    private static Rejection rejection(Diagnostic<? extends JavaFileObject> diagnostic) throws IOException {
        String message = diagnostic.getMessage(Locale.ROOT).replace("\r", "") + "\n";
        int line = (int) diagnostic.getLineNumber();
        if (diagnostic.getSource() == null || line < 1) {
            return new Rejection("", message);
        }
        Path file = Path.of(diagnostic.getSource().toUri());
        String name = file.getFileName().toString();
        if (CASE_FILE.matcher(name).matches()) {
            return new Rejection(name, message);
        }
        String code = Files.readString(file).lines().skip(line - 1).findFirst().orElse("").strip();
        return new Rejection(name, name + ", line " + line + ": " + message + "    " + code);
    }
}
