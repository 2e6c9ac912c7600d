import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;

/**
 * A program's System.out or System.err. It prints the same bytes as the real one.
 *
 * <p>A PrintStream passes text through three buffers, which is slow in a young JVM. And a run that is
 * cut off can leave text in them for the next run. So this one turns text into bytes in one step.
 */
final class WarmHostPrinter extends PrintStream {
    /** The first half of a character that takes two chars, until the second comes. */
    private String heldBack = "";
    private boolean isClosed;

    WarmHostPrinter(OutputStream destination) {
        super(destination, false, StandardCharsets.UTF_8);
    }

    /** A printer is slow to make, so one serves the next run too if it is as new. */
    boolean isAsNew() {
        return !isClosed && heldBack.isEmpty();
    }

    /** A program prints this when it puts a printf inside a println. */
    @Override
    public String toString() {
        return "java.io.PrintStream@" + Integer.toHexString(hashCode());
    }

    @Override
    public void close() {
        writeText(heldBack);
        isClosed = true;
        super.close();
    }

    @Override
    public void print(String value) {
        String text = heldBack.concat(value == null ? "null" : value);
        int end = text.length();
        if (end > 0 && Character.isHighSurrogate(text.charAt(end - 1))) {
            heldBack = text.substring(end - 1);
            writeText(text.substring(0, end - 1));
        } else {
            heldBack = "";
            writeText(text);
        }
    }

    private void writeText(String text) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        write(bytes, 0, bytes.length);
    }

    // Every other way to print, format or append comes to one of these.

    @Override
    public void println(String value) {
        print(value + "\n");
    }

    @Override
    public void println() {
        print("\n");
    }

    @Override
    public void print(boolean value) {
        print(String.valueOf(value));
    }

    @Override
    public void println(boolean value) {
        println(String.valueOf(value));
    }

    @Override
    public void print(char value) {
        print(String.valueOf(value));
    }

    @Override
    public void println(char value) {
        println(String.valueOf(value));
    }

    @Override
    public void print(int value) {
        print(String.valueOf(value));
    }

    @Override
    public void println(int value) {
        println(String.valueOf(value));
    }

    @Override
    public void print(long value) {
        print(String.valueOf(value));
    }

    @Override
    public void println(long value) {
        println(String.valueOf(value));
    }

    @Override
    public void print(float value) {
        print(String.valueOf(value));
    }

    @Override
    public void println(float value) {
        println(String.valueOf(value));
    }

    @Override
    public void print(double value) {
        print(String.valueOf(value));
    }

    @Override
    public void println(double value) {
        println(String.valueOf(value));
    }

    @Override
    public void print(char[] value) {
        if (value == null) {
            // This throws, with the JDK's own message.
            super.print(value);
        }
        print(String.valueOf(value));
    }

    @Override
    public void println(char[] value) {
        print(value);
        println();
    }

    @Override
    public void print(Object value) {
        String text = String.valueOf(value);
        if (text == null) {
            // A toString gave null. The JDK then throws, and its own message is wanted.
            super.print(new WithoutText());
        }
        print(text);
    }

    @Override
    public void println(Object value) {
        println(String.valueOf(value));
    }

    private static final class WithoutText {
        @Override
        public String toString() {
            return null;
        }
    }
}
