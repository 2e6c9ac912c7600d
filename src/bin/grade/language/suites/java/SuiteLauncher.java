package answerkey;

import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Runs one test of an instructor's suite against a program, with the suite's own framework.
 *
 * <p>The command that starts it has only the build folder on its class path, so the framework, the
 * suite and the program get a class loader of their own. Each line of {@code plan.txt} is a field's
 * name and its text. The one argument is the index of a test among the {@code test} fields.
 */
public final class SuiteLauncher {
    private SuiteLauncher() {}

    /** What the class for each framework does. */
    public interface Framework {
        /** The ids of the tests in these classes, such as {@code Outer.Inner.method}. */
        List<String> list(List<Class<?>> classes);

        /** Runs a test, reports how it failed, and says whether any of it ran to its end. */
        boolean run(Class<?> testClass, String method, SuiteReport report);
    }

    /** In place of a test's id, this asks for the ids of all the tests. */
    private static final String LIST = "*";

    public static void main(String[] arguments) throws Exception {
        Path build = Path.of(System.getProperty("java.class.path"));
        List<String> plan = Files.readAllLines(build.resolve("answerkey/plan.txt"));
        String test = fields(plan, "test").get(Integer.parseInt(arguments[0]));
        SuiteReport report = new SuiteReport(build, fields(plan, "suite").get(0));
        try {
            run(test, plan, build, report);
        } catch (Throwable error) {
            report.failed(error, "");
        }
        // Threads and shutdown hooks that the program left behind have no say.
        Runtime.getRuntime().halt(0);
    }

    private static void run(String test, List<String> plan, Path build, SuiteReport report)
            throws Exception {
        ClassLoader loader = loader(fields(plan, "path"), build);
        Thread.currentThread().setContextClassLoader(loader);
        Class<?> runner = loader.loadClass(fields(plan, "framework").get(0));
        Framework framework = (Framework) runner.getConstructor().newInstance();
        if (test.equals(LIST)) {
            List<Class<?>> classes = new ArrayList<>();
            for (String name : fields(plan, "class")) {
                addWithInnerClasses(loader.loadClass(name), classes);
            }
            report.send("found", String.join("\n", framework.list(classes)));
            report.passed();
            return;
        }
        int dot = test.lastIndexOf('.');
        Class<?> testClass = loader.loadClass(test.substring(0, dot).replace('.', '$'));
        if (framework.run(testClass, test.substring(dot + 1), report)) {
            report.passed();
        } else {
            report.skipped();
        }
    }

    private static List<String> fields(List<String> plan, String name) {
        List<String> texts = new ArrayList<>();
        for (String line : plan) {
            if (line.startsWith(name + " ")) {
                texts.add(line.substring(name.length() + 1));
            }
        }
        return texts;
    }

    private static void addWithInnerClasses(Class<?> outer, List<Class<?>> classes) {
        classes.add(outer);
        for (Class<?> inner : outer.getDeclaredClasses()) {
            addWithInnerClasses(inner, classes);
        }
    }

    private static ClassLoader loader(List<String> classPath, Path build) throws Exception {
        List<URL> urls = new ArrayList<>();
        for (String entry : classPath) {
            urls.add(build.resolve(entry).toUri().toURL());
        }
        ClassLoader platform = ClassLoader.getPlatformClassLoader();
        ClassLoader loader = new URLClassLoader(urls.toArray(new URL[0]), platform) {
            @Override
            protected Class<?> findClass(String name) throws ClassNotFoundException {
                // Both sides have to mean the same classes by these two names.
                if (name.equals(Framework.class.getName())) {
                    return Framework.class;
                }
                if (name.equals(SuiteReport.class.getName())) {
                    return SuiteReport.class;
                }
                return super.findClass(name);
            }
        };
        // Maven and Gradle run tests with `assert` turned on.
        loader.setDefaultAssertionStatus(true);
        return loader;
    }
}
