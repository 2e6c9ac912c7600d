package answerkey;

import java.util.ArrayList;
import java.util.List;
import org.junit.platform.engine.FilterResult;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.TestSource;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.PostDiscoveryFilter;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** Runs one test of a suite with JUnit 5, or lists the tests that JUnit 5 finds. */
public final class WithJUnit5 implements SuiteLauncher.Framework {
    @Override
    public List<String> list(List<Class<?>> classes) {
        LauncherDiscoveryRequestBuilder request = LauncherDiscoveryRequestBuilder.request();
        for (Class<?> testClass : classes) {
            request.selectors(DiscoverySelectors.selectClass(testClass));
        }
        TestPlan plan = LauncherFactory.create().discover(request.build());
        List<String> ids = new ArrayList<>();
        for (TestIdentifier engine : plan.getRoots()) {
            for (TestIdentifier test : plan.getDescendants(engine)) {
                if (test.getSource().orElse(null) instanceof MethodSource source) {
                    ids.add(source.getClassName().replace('$', '.') + "." + source.getMethodName());
                }
            }
        }
        return ids;
    }

    @Override
    public boolean run(Class<?> testClass, String method, SuiteReport report) {
        PostDiscoveryFilter onlyMethod =
                test -> FilterResult.includedIf(isMethod(test, testClass, method));
        LauncherDiscoveryRequestBuilder request = LauncherDiscoveryRequestBuilder.request()
                .selectors(DiscoverySelectors.selectClass(testClass))
                .filters(onlyMethod);
        Listener listener = new Listener(report);
        LauncherFactory.create().execute(request.build(), listener);
        return listener.successes > 0;
    }

    private static boolean isMethod(TestDescriptor test, Class<?> testClass, String method) {
        TestSource place = test.getSource().orElse(null);
        return place instanceof MethodSource source
                && source.getClassName().equals(testClass.getName())
                && source.getMethodName().equals(method);
    }

    /** Passes on every outcome but success. */
    private static final class Listener implements TestExecutionListener {
        private final SuiteReport report;
        private int successes;

        Listener(SuiteReport report) {
            this.report = report;
        }

        @Override
        public void executionSkipped(TestIdentifier test, String reason) {
            report.skipped();
        }

        @Override
        public void executionFinished(TestIdentifier test, TestExecutionResult result) {
            if (result.getStatus() == TestExecutionResult.Status.FAILED) {
                // The id of a test that was made while the suite ran ends in its number.
                boolean isVariant = test.getUniqueId().matches(".*:#\\d+\\]");
                report.failed(
                        result.getThrowable().orElseGet(AssertionError::new),
                        isVariant ? test.getDisplayName() : "");
            } else if (result.getStatus() == TestExecutionResult.Status.ABORTED) {
                report.skipped();
            } else if (test.isTest()) {
                successes++;
            }
        }
    }
}
