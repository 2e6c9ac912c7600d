package answerkey;

import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;

/** Tells the grader how each test went. {@code judge/suite/report.rs} describes the lines. */
final class SuiteReport {
    /** Enough for the grader to recognise a recursion without end. */
    private static final int MOST_FRAMES = 200;
    private static final int MOST_MESSAGE_CHARACTERS = 10_000;
    private static final int MOST_CAUSES = 10;

    /** A method that did not compile throws an error with these words. See {@code rejected.rs}. */
    private static final String REJECTED = "answer-key-rejected-";

    private static final Pattern LIBRARY_CLASS = Pattern.compile(
            "(javax?|jdk|sun|junit|org\\.(junit|opentest4j|hamcrest)|answerkey)\\..*|WarmHost.*");

    private final PrintStream channel = System.out;
    private final String secret = Long.toHexString(new Random().nextLong());
    private final boolean isListing;

    SuiteReport(boolean isListing) {
        this.isListing = isListing;
        channel.println(secret);
        channel.flush();
        System.setIn(InputStream.nullInputStream());
        System.setOut(new PrintStream(OutputStream.nullOutputStream()));
        System.setErr(new PrintStream(OutputStream.nullOutputStream()));
    }

    /** A text of several lines becomes one line for each. */
    synchronized void send(String field, String text) {
        // The program can still reach the descriptor, and may have left a line unfinished.
        StringBuilder lines = new StringBuilder("\n");
        for (String line : text.split("\\R")) {
            lines.append(secret).append(' ').append(field).append(' ').append(line).append('\n');
        }
        byte[] bytes = lines.toString().getBytes(StandardCharsets.UTF_8);
        channel.write(bytes, 0, bytes.length);
        channel.flush();
    }

    void startTest(Class<?> testClass, String method) {
        send("test", SuiteRequest.startOfKeys(testClass.getName()) + method);
        if (isListing) {
            send("declared", SuiteRequest.declaredKey(testClass, method));
        }
        AnswerKeyTrial.startTest();
    }

    /** The variant names the parameters that the test had. */
    void failed(Throwable thrown, String variant) {
        Throwable error = unwrapped(thrown);
        send("variant", variant);
        // Where a test was when its time ran out is chance.
        if (!error.getClass().getSimpleName().matches("TestTimedOutException|TimeoutException")) {
            sendPlaces(error);
        }
        send("exception", error.getClass().getSimpleName());
        send("message", message(error));
        send("verdict", error instanceof AssertionError ? "failed" : "raised");
    }

    /** An error in setting a static field says nothing by itself, and nor does one around ours. */
    private static Throwable unwrapped(Throwable thrown) {
        Throwable shown = thrown;
        Throwable cause = thrown.getCause();
        for (int depth = 0; cause != null && depth < MOST_CAUSES; depth++) {
            boolean isOurs = String.valueOf(cause.getMessage()).contains(REJECTED);
            if (isOurs || shown instanceof ExceptionInInitializerError) {
                shown = cause;
            }
            cause = cause.getCause();
        }
        return shown;
    }

    private static String message(Throwable error) {
        String message = error.getMessage() == null ? "" : error.getMessage();
        message = message.substring(0, Math.min(message.length(), MOST_MESSAGE_CHARACTERS));
        // The names of the scratch folders are different in each run.
        String classPath = System.getProperty("java.class.path");
        String build = classPath.substring(classPath.lastIndexOf(':') + 1);
        return message.replace(build + "/", "").replace(System.getProperty("user.dir") + "/", "");
    }

    /** Sends the suite's lines and the program's, innermost first. */
    private void sendPlaces(Throwable error) {
        List<String> frames = new ArrayList<>();
        for (StackTraceElement frame : error.getStackTrace()) {
            if (!LIBRARY_CLASS.matcher(frame.getClassName()).matches()) {
                if (frames.size() > MOST_FRAMES) {
                    // The outermost is the test's own line.
                    frames.remove(MOST_FRAMES);
                }
                frames.add(frame.getFileName() + ":" + frame.getLineNumber());
            }
        }
        send("frame", String.join("\n", frames));
    }
}
