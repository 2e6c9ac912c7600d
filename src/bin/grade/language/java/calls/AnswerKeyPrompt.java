// A student may write a class with the name of any of these, and only an import outranks it.
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.lang.Class;
import java.lang.Object;
import java.lang.OutOfMemoryError;
import java.lang.Override;
import java.lang.StackTraceElement;
import java.lang.String;
import java.lang.StringBuilder;
import java.lang.System;
import java.lang.Throwable;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/**
 * Runs the statements of one case as jshell would, and prints a record of what each one does.
 *
 * <p>Each statement comes as a lambda. The syntax of a call does not show whether it has a value,
 * so {@code show} is overloaded and the compiler picks.
 */
final class AnswerKeyPrompt {
    /** All of the harness's classes have names that start with this. */
    private static final String OWN_PREFIX = "AnswerKey";

    private static final int MOST_FRAMES = 40;
    private static final int MOST_CAUSES = 4;

    /** Past this, what was printed is passed on, so that a flood meets the limit on output. */
    private static final int MOST_BYTES_HELD = 256 * 1024;

    /** A solution throws these on purpose, and nearly every crash is one of them too. */
    private static final List<String> GENERAL_TYPES =
            List.of("RuntimeException", "Exception", "Error", "Throwable");

    /** How the JVM words the exceptions that it throws by itself. */
    private static final String JVM_FAILURES = "java\\.lang\\.(StackOverflowError"
            + "|ArithmeticException: / by zero"
            + "|ArrayIndexOutOfBoundsException: Index -?\\d+ out of bounds for length \\d+"
            + "|NullPointerException: Cannot .*(\".*\"|is null|array|array length)"
            + "|ClassCastException: class .* cannot be cast to .*"
            + "|(NegativeArraySize|ArrayStore)Exception.*"
            + "|(ExceptionInInitializer|NoClassDefFound)Error.*)";

    private static final PrintStream RECORDS = System.out;
    private static final Printed PRINTED = new Printed();

    private AnswerKeyPrompt() {}

    interface Statement {
        void run() throws Throwable;
    }

    interface Expression<T> {
        T get() throws Throwable;
    }

    /** Comes before any of the student's code, which may keep {@code System.out} for later. */
    static void start() {
        System.setOut(new PrintStream(PRINTED, true, StandardCharsets.UTF_8));
    }

    /** Comes before each statement, with its code. */
    static void announce(String code, boolean mayPrint) {
        record("call", AnswerKeyValues.quoted(code) + ", \"may_print\": " + mayPrint);
    }

    static void run(Statement statement) {
        try {
            statement.run();
            PRINTED.passOn();
        } catch (OutOfMemoryError pastTheLimit) {
            throw pastTheLimit;
        } catch (Throwable thrown) {
            PRINTED.passOn();
            record("raised", quotedName(thrown.getClass())
                    + ", \"bases\": [" + bases(thrown) + "]"
                    + ", \"trace\": " + AnswerKeyValues.quoted(trace(thrown)));
        }
    }

    /** A call of a void method. */
    static void show(Statement call) {
        run(call);
    }

    static void show(Expression<Object> expression) {
        run(() -> {
            Object value = expression.get();
            PRINTED.passOn();
            String json = AnswerKeyValues.toJson(value);
            // Whatever a toString printed is no part of the call.
            PRINTED.reset();
            record("returned", json);
        });
    }

    /** What the student's calls of {@code System.exit} are turned into. */
    static void exit(int status) {
        PRINTED.passOn();
        record("exited", String.valueOf(status));
        System.exit(status);
    }

    private static void record(String key, String json) {
        RECORDS.print("{\"" + key + "\": " + json + "}\n");
        RECORDS.flush();
    }

    private static String quotedName(Class<?> type) {
        return AnswerKeyValues.quoted(AnswerKeyValues.nameOf(type));
    }

    /** The names of the classes that an exception may stand for, with commas between. */
    private static String bases(Throwable thrown) {
        boolean isOnPurpose = wasThrownOnPurpose(thrown);
        List<String> names = new ArrayList<>();
        Class<?> base = thrown.getClass().getSuperclass();
        while (base != Object.class) {
            if (isOnPurpose || !GENERAL_TYPES.contains(base.getSimpleName())) {
                names.add(quotedName(base));
            }
            base = base.getSuperclass();
        }
        return String.join(", ", names);
    }

    /** Whether the program's own code made the exception, and not the JVM or its library. */
    private static boolean wasThrownOnPurpose(Throwable thrown) {
        StackTraceElement[] frames = thrown.getStackTrace();
        // The JVM leaves out the frames of a failure that it has met many times.
        if (frames.length == 0) {
            return false;
        }
        if (frames[0].getModuleName() != null) {
            return frames[0].getMethodName().equals("orElseThrow");
        }
        return !String.valueOf(thrown).matches(JVM_FAILURES);
    }

    private static String trace(Throwable thrown) {
        StringBuilder trace = new StringBuilder("Exception in thread \"main\" ");
        Throwable next = thrown;
        for (int causes = 0; next != null && causes <= MOST_CAUSES; causes++) {
            if (causes > 0) {
                trace.append("Caused by: ");
            }
            // The message of a NullPointerException names a variable of the case by its class.
            String heading = String.valueOf(next).replaceAll(OWN_PREFIX + "Case\\d+[.$]", "");
            trace.append(AnswerKeyValues.withoutAddresses(heading)).append('\n');
            addFrames(trace, next.getStackTrace());
            next = next.getCause();
        }
        return trace.toString();
    }

    /** The student's own frames. The JDK's are in modules, and would differ in a warm JVM. */
    private static void addFrames(StringBuilder trace, StackTraceElement[] frames) {
        int added = 0;
        for (StackTraceElement frame : frames) {
            String owner = frame.getClassName();
            boolean isOurs = owner.startsWith(OWN_PREFIX) || owner.startsWith("WarmHost");
            if (!isOurs && frame.getModuleName() == null && added < MOST_FRAMES) {
                trace.append("\tat ").append(frame).append('\n');
                added++;
            }
        }
    }

    /** What the student's code has printed during the current statement. */
    private static final class Printed extends ByteArrayOutputStream {
        @Override
        public synchronized void write(byte[] bytes, int offset, int length) {
            super.write(bytes, offset, length);
            if (size() > MOST_BYTES_HELD) {
                passOn();
            }
        }

        synchronized void passOn() {
            if (size() > 0) {
                String text = AnswerKeyValues.withoutAddresses(toString(StandardCharsets.UTF_8));
                reset();
                record("printed", AnswerKeyValues.quoted(text));
            }
        }
    }
}
