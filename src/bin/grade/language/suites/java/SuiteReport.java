package answerkey;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;

/**
 * Tells the grader how a test went, in lines that the program under test cannot imitate.
 *
 * <p>The first line is a random key, sent before any of the program's code runs. Every later line
 * is the key, a field's name and its text. Whatever else is printed is thrown away.
 */
public final class SuiteReport {
    /** Enough for the grader to recognise a recursion without end. */
    private static final int MOST_FRAMES = 200;
    private static final int MOST_MESSAGE_CHARACTERS = 10_000;
    private static final int MOST_STATEMENT_LINES = 6;
    private static final int MOST_CAUSES = 10;

    private final PrintStream channel = System.out;
    private final String key = UUID.randomUUID().toString();
    private final Path build;
    private final Path suite;
    private boolean hasVerdict;

    SuiteReport(Path build, String suite) {
        this.build = build;
        this.suite = build.resolve(suite);
        channel.println(key);
        channel.flush();
        System.setIn(InputStream.nullInputStream());
        System.setOut(new PrintStream(OutputStream.nullOutputStream()));
        System.setErr(new PrintStream(OutputStream.nullOutputStream()));
    }

    /** A text of several lines becomes one line for each. */
    void send(String field, String text) {
        // The program can still reach the descriptor, and may have left a line unfinished.
        channel.println();
        for (String line : text.lines().toList()) {
            channel.println(key + " " + field + " " + line);
        }
        channel.flush();
    }

    void passed() {
        sendVerdict("passed");
    }

    /** Reports that the test did not run to its end. */
    public void skipped() {
        sendVerdict("skipped");
    }

    /** Reports the first failure. The variant names the parameters that the test had. */
    public void failed(Throwable thrown, String variant) {
        if (hasVerdict) {
            return;
        }
        Throwable error = unwrapped(thrown);
        send("variant", variant);
        // Where a test was when its time ran out is chance.
        if (!error.getClass().getSimpleName().matches("TestTimedOutException|TimeoutException")) {
            sendPlaces(error);
        }
        send("exception", error.getClass().getSimpleName());
        send("message", message(error));
        sendVerdict(error instanceof AssertionError ? "failed" : "raised");
    }

    private void sendVerdict(String verdict) {
        if (!hasVerdict) {
            hasVerdict = true;
            send("verdict", verdict);
        }
    }

    /** An error in setting a static field says nothing by itself. */
    private static Throwable unwrapped(Throwable thrown) {
        Throwable error = thrown;
        for (int depth = 0; depth < MOST_CAUSES; depth++) {
            if (!(error instanceof ExceptionInInitializerError) || error.getCause() == null) {
                break;
            }
            error = error.getCause();
        }
        return error;
    }

    private String message(Throwable error) {
        String message = error.getMessage() == null ? "" : error.getMessage();
        message = message.substring(0, Math.min(message.length(), MOST_MESSAGE_CHARACTERS));
        // The names of the scratch folders are different in each run.
        return message.replace(build + "/", "").replace(Path.of("").toAbsolutePath() + "/", "");
    }

    /** Sends the suite's statement that failed, and the other calls, innermost first. */
    private void sendPlaces(Throwable error) {
        StringBuilder frames = new StringBuilder();
        int count = 0;
        int suiteLine = 0;
        for (StackTraceElement frame : error.getStackTrace()) {
            // The program's classes and the suite's are all in the unnamed package.
            if (frame.getClassName().contains(".")) {
                continue;
            }
            if (suite.getFileName().toString().equals(frame.getFileName())) {
                suiteLine = frame.getLineNumber();
            } else if (count++ < MOST_FRAMES) {
                frames.append(frame.getFileName() + ":" + frame.getLineNumber() + "\n");
            }
        }
        if (suiteLine > 0) {
            send("statement", statementAt(suiteLine));
        }
        send("frame", frames.toString());
    }

    private String statementAt(int line) {
        List<String> lines;
        try {
            lines = Files.readAllLines(suite);
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
        StringBuilder statement = new StringBuilder();
        int end = Math.min(lines.size(), line - 1 + MOST_STATEMENT_LINES);
        for (String text : lines.subList(Math.min(line - 1, end), end)) {
            statement.append(text).append('\n');
            if (text.contains(";")) {
                break;
            }
        }
        return statement.toString();
    }
}
