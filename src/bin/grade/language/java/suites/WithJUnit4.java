package answerkey;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import junit.framework.TestCase;
import org.junit.Assert;
import org.junit.Test;
import org.junit.runner.Description;
import org.junit.runner.JUnitCore;
import org.junit.runner.Request;
import org.junit.runner.RunWith;
import org.junit.runner.manipulation.Filter;
import org.junit.runner.notification.Failure;
import org.junit.runner.notification.RunListener;
import org.junit.runners.Parameterized;
import org.junit.runners.Suite;

/** Runs the tests of one class after another with JUnit 4, and passes on their outcomes. */
public final class WithJUnit4 extends RunListener {
    /** What JUnit 4 calls the one test that it makes up for a class that it cannot run. */
    private static final String CANNOT_RUN = "initializationError";

    private final SuiteReport report;
    private final Class<?> testClass;
    private boolean hasVerdict;

    private WithJUnit4(SuiteReport report, Class<?> testClass) {
        this.report = report;
        this.testClass = testClass;
    }

    public static void main(String[] arguments) {
        SuiteRequest request = new SuiteRequest(arguments);
        SuiteReport report = new SuiteReport(request.isListing);
        for (Class<?> testClass : request.classes()) {
            new WithJUnit4(report, testClass).run(request);
        }
        report.send("end", ".");
    }

    private void run(SuiteRequest request) {
        startGroup();
        try {
            if (hasOwnTests()) {
                JUnitCore junit = new JUnitCore();
                junit.addListener(this);
                junit.run(Request.aClass(testClass).filterWith(new Wanted(request)));
            }
        } catch (Throwable error) {
            startGroup();
            report.failed(error, "");
        }
    }

    /** A class that only lists others has none. Those are run by themselves, and so only once. */
    private boolean hasOwnTests() {
        if (Modifier.isAbstract(testClass.getModifiers())) {
            return false;
        }
        RunWith runWith = testClass.getAnnotation(RunWith.class);
        if (runWith != null) {
            Class<?> runner = runWith.value();
            return !Suite.class.isAssignableFrom(runner)
                    || Parameterized.class.isAssignableFrom(runner);
        }
        for (Method method : testClass.getMethods()) {
            if (method.isAnnotationPresent(Test.class)) {
                return true;
            }
        }
        return TestCase.class.isAssignableFrom(testClass);
    }

    private void startGroup() {
        report.send("group", SuiteRequest.startOfKeys(testClass.getName()) + "*");
    }

    /** Without the parameters, which follow it in brackets. It is empty for a group of tests. */
    private static String method(Description description) {
        String name = description.isSuite() ? null : description.getMethodName();
        return name == null || name.equals(CANNOT_RUN) ? "" : name.split("\\[", 2)[0];
    }

    @Override
    public void testStarted(Description description) {
        hasVerdict = false;
        if (method(description).isEmpty()) {
            startGroup();
        } else {
            report.startTest(testClass, method(description));
        }
    }

    @Override
    public void testFailure(Failure failure) {
        if (method(failure.getDescription()).isEmpty()) {
            testStarted(failure.getDescription());
        }
        String name = String.valueOf(failure.getDescription().getMethodName());
        int bracket = name.indexOf('[');
        if (!hasVerdict) {
            report.failed(failure.getException(), bracket < 0 ? "" : name.substring(bracket));
        }
        hasVerdict = true;
    }

    @Override
    public void testAssumptionFailure(Failure failure) {
        if (method(failure.getDescription()).isEmpty()) {
            testStarted(failure.getDescription());
        }
        sendVerdict("skipped");
    }

    @Override
    public void testIgnored(Description description) {
        testStarted(description);
        sendVerdict("skipped");
    }

    @Override
    public void testFinished(Description description) {
        sendVerdict("passed");
    }

    private void sendVerdict(String verdict) {
        if (!hasVerdict) {
            report.send("verdict", verdict);
        }
        hasVerdict = true;
    }

    private final class Wanted extends Filter {
        private final SuiteRequest request;

        Wanted(SuiteRequest request) {
            this.request = request;
        }

        @Override
        public boolean shouldRun(Description description) {
            String method = method(description);
            return method.isEmpty()
                    || request.wants(SuiteRequest.startOfKeys(testClass.getName()) + method);
        }

        @Override
        public String describe() {
            return "the tests that the grader asks for";
        }
    }

    /** It is run once, so that the classes which a suite loads get into the JVM's archive. */
    public static final class Rehearsal {
        @Test
        public void passes() {
            Assert.assertEquals(1, 1);
        }

        @Test
        public void fails() {
            Assert.assertEquals("a", "b");
        }
    }
}
