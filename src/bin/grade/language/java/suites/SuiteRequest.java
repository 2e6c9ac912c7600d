package answerkey;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * The tests that the grader asks for. Each argument after the first is a test's key, such as
 * {@code edu.cs1::CalcTest.adds}. One that ends in a star stands for all in a class and inside it.
 */
final class SuiteRequest {
    final boolean isListing;
    private final Set<String> keys;

    SuiteRequest(String[] arguments) {
        keys = new LinkedHashSet<>(Arrays.asList(arguments).subList(1, arguments.length));
        isListing = arguments[1].endsWith("*");
    }

    boolean wants(String key) {
        return isListing || keys.contains(key);
    }

    /** The classes that hold those tests. One that did not compile is left out. */
    List<Class<?>> classes() {
        ClassLoader loader = Thread.currentThread().getContextClassLoader();
        // Maven and Gradle run tests with `assert` turned on.
        loader.setDefaultAssertionStatus(true);
        Set<String> names = new LinkedHashSet<>();
        for (String key : keys) {
            String[] parts = key.substring(0, key.lastIndexOf('.')).split("::");
            names.add((parts[0].isEmpty() ? "" : parts[0] + ".") + parts[1].replace('.', '$'));
        }
        List<Class<?>> classes = new ArrayList<>();
        for (String name : names) {
            try {
                add(loader.loadClass(name), classes);
            } catch (ClassNotFoundException | LinkageError setAside) {
                continue;
            }
        }
        return classes;
    }

    private void add(Class<?> outer, List<Class<?>> classes) {
        classes.add(outer);
        if (isListing) {
            for (Class<?> inner : outer.getDeclaredClasses()) {
                add(inner, classes);
            }
        }
    }

    /** What the keys of a class's tests start with. */
    static String startOfKeys(String className) {
        int dot = className.lastIndexOf('.');
        String inPackage = className.substring(dot + 1).replace('$', '.');
        return className.substring(0, Math.max(dot, 0)) + "::" + inPackage + ".";
    }

    /** The key of a method, in the class that declares it. It is empty if there is none. */
    static String declaredKey(Class<?> owner, String name) {
        if (owner == null) {
            return "";
        }
        for (Method method : owner.getDeclaredMethods()) {
            if (method.getName().equals(name)) {
                return startOfKeys(owner.getName()) + name;
            }
        }
        String key = declaredKey(owner.getSuperclass(), name);
        for (Class<?> implemented : owner.getInterfaces()) {
            key = key.isEmpty() ? declaredKey(implemented, name) : key;
        }
        return key;
    }
}
