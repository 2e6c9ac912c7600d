package answerkey;

import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.platform.engine.FilterResult;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.TestSource;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.ClassSource;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.PostDiscoveryFilter;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** Runs tests with JUnit 5, and passes on their outcomes. */
public final class WithJUnit5 implements TestExecutionListener {
    private final SuiteReport report;
    /** The method from which each test, or each set of parameters, comes. */
    private final Map<String, MethodSource> methods = new HashMap<>();

    private WithJUnit5(SuiteReport report) {
        this.report = report;
    }

    public static void main(String[] arguments) {
        SuiteRequest request = new SuiteRequest(arguments);
        SuiteReport report = new SuiteReport(request.isListing);
        try {
            PostDiscoveryFilter wanted = test -> FilterResult.includedIf(isWanted(test, request));
            LauncherDiscoveryRequestBuilder discovery = LauncherDiscoveryRequestBuilder.request()
                    .filters(wanted)
                    // A report is about one test at a time.
                    .configurationParameter("junit.jupiter.execution.parallel.enabled", "false");
            for (Class<?> testClass : request.classes()) {
                discovery.selectors(DiscoverySelectors.selectClass(testClass));
            }
            LauncherFactory.create().execute(discovery.build(), new WithJUnit5(report));
        } catch (Throwable error) {
            report.send("group", "*");
            report.failed(error, "");
        }
        report.send("end", ".");
    }

    private static boolean isWanted(TestDescriptor test, SuiteRequest request) {
        TestSource source = test.getSource().orElse(null);
        return !(source instanceof MethodSource method) || request.wants(keyOf(method));
    }

    private static String keyOf(MethodSource method) {
        return SuiteRequest.startOfKeys(method.getClassName()) + method.getMethodName();
    }

    @Override
    public void executionStarted(TestIdentifier test) {
        MethodSource method = methods.get(test.getParentId().orElse(""));
        if (method == null && test.getSource().orElse(null) instanceof MethodSource own) {
            method = own;
        }
        methods.put(test.getUniqueId(), method);
        if (test.isTest() && method != null) {
            report.startTest(classOf(method), method.getMethodName());
        } else {
            startGroup(test);
        }
    }

    private static Class<?> classOf(MethodSource method) {
        return DiscoverySelectors.selectClass(method.getClassName()).getJavaClass();
    }

    private void startGroup(TestIdentifier test) {
        MethodSource method = methods.get(test.getUniqueId());
        if (method != null) {
            report.send("group", keyOf(method));
        } else if (test.getSource().orElse(null) instanceof ClassSource source) {
            report.send("group", SuiteRequest.startOfKeys(source.getClassName()) + "*");
        } else {
            report.send("group", "*");
        }
    }

    @Override
    public void executionSkipped(TestIdentifier test, String reason) {
        executionStarted(test);
        report.send("verdict", "skipped");
    }

    @Override
    public void executionFinished(TestIdentifier test, TestExecutionResult result) {
        if (!test.isTest() || methods.get(test.getUniqueId()) == null) {
            startGroup(test);
        }
        switch (result.getStatus()) {
            case SUCCESSFUL -> report.send("verdict", "passed");
            case ABORTED -> report.send("verdict", "skipped");
            default -> {
                // The id of a test that was made while the suite ran ends in its number.
                boolean isVariant = test.getUniqueId().matches(".*:#\\d+\\]");
                report.failed(
                        result.getThrowable().orElseGet(AssertionError::new),
                        isVariant ? test.getDisplayName() : "");
            }
        }
    }

    /** It is run once, so that the classes which a suite loads get into the JVM's archive. */
    static final class Rehearsal {
        @Test
        void passes() {
            Assertions.assertThrows(NumberFormatException.class, () -> Integer.parseInt(""));
        }

        @Test
        void fails() {
            Assertions.assertEquals(1, 2);
        }
    }
}
