package answerkey;

import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import org.junit.runner.Description;
import org.junit.runner.JUnitCore;
import org.junit.runner.Request;
import org.junit.runner.Result;
import org.junit.runner.manipulation.Filter;
import org.junit.runner.notification.Failure;
import org.junit.runner.notification.RunListener;

/** Runs one test of a suite with JUnit 4, or lists the tests that JUnit 4 finds. */
public final class WithJUnit4 implements SuiteLauncher.Framework {
    /** What JUnit 4 calls the one test that it makes up for a class that it cannot run. */
    private static final String CANNOT_RUN = "initializationError";

    @Override
    public List<String> list(List<Class<?>> classes) {
        List<String> ids = new ArrayList<>();
        for (Class<?> testClass : classes) {
            if (!Modifier.isAbstract(testClass.getModifiers())) {
                addIds(Request.aClass(testClass).getRunner().getDescription(), ids);
            }
        }
        return ids;
    }

    private static void addIds(Description description, List<String> ids) {
        String method = method(description);
        if (!method.isEmpty() && !method.equals(CANNOT_RUN)) {
            ids.add(description.getClassName().replace('$', '.') + "." + method);
        }
        for (Description child : description.getChildren()) {
            addIds(child, ids);
        }
    }

    /** Without the parameters, which follow it in brackets. It is empty for a group of tests. */
    private static String method(Description description) {
        if (description.isSuite() || description.getMethodName() == null) {
            return "";
        }
        return description.getMethodName().split("\\[", 2)[0];
    }

    @Override
    public boolean run(Class<?> testClass, String method, SuiteReport report) {
        JUnitCore junit = new JUnitCore();
        junit.addListener(new Listener(report));
        Result result = junit.run(Request.aClass(testClass).filterWith(new OnlyMethod(method)));
        return result.wasSuccessful() && result.getRunCount() > 0;
    }

    private static final class OnlyMethod extends Filter {
        private final String wanted;

        OnlyMethod(String wanted) {
            this.wanted = wanted;
        }

        @Override
        public boolean shouldRun(Description description) {
            return description.isSuite() || method(description).equals(wanted);
        }

        @Override
        public String describe() {
            return wanted;
        }
    }

    /** Passes on every outcome but success. */
    private static final class Listener extends RunListener {
        private final SuiteReport report;

        Listener(SuiteReport report) {
            this.report = report;
        }

        @Override
        public void testFailure(Failure failure) {
            String name = String.valueOf(failure.getDescription().getMethodName());
            int bracket = name.indexOf('[');
            report.failed(failure.getException(), bracket < 0 ? "" : name.substring(bracket));
        }

        @Override
        public void testAssumptionFailure(Failure failure) {
            report.skipped();
        }

        @Override
        public void testIgnored(Description description) {
            report.skipped();
        }
    }
}
