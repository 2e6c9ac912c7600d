package selfcheck;

import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/**
 * Starts a program in its own JVM, and gives it its input one line at a time, as a terminal does.
 * Otherwise the first of two Scanners would take it all.
 *
 * <p>Its argument is the folder of the run's streams. The class to run and its arguments are in a file
 * there, since Windows would change the quotation marks and the accents in a command line.
 */
final class KitStart extends InputStream {
    static final String COMMAND = "command";
    static final String OUTPUT = "out";

    /** It gets a line for each read, with the size of the output by then. */
    static final String WAITS = "waits";

    /** The same, for the first read after the input has ended. */
    static final String END = "end";

    private static final int MOST_WAITS = 2_000;

    private final File streams;
    private final byte[] typed;
    private int place;
    private int waits;
    private boolean hasEnded;

    private KitStart(File streams, byte[] typed) {
        this.streams = streams;
        this.typed = typed;
    }

    public static void main(String[] arguments) throws Throwable {
        File streams = new File(arguments[0]);
        String[] command;
        try (InputStream file = new FileInputStream(new File(streams, COMMAND))) {
            command = new String(file.readAllBytes(), StandardCharsets.UTF_8).split("\0", -1);
        }
        System.setIn(new KitStart(streams, System.in.readAllBytes()));
        try {
            callMain(Class.forName(command[0]), Arrays.copyOfRange(command, 1, command.length));
        } catch (InvocationTargetException wrapper) {
            throw wrapper.getCause();
        }
    }

    private static void callMain(Class<?> type, String[] arguments) throws ReflectiveOperationException {
        Method main = findMain(type, String[].class);
        int usual = Modifier.PUBLIC | Modifier.STATIC;
        boolean isUsual = main != null && (main.getModifiers() & usual) == usual;
        if (main == null) {
            main = findMain(type);
        }
        // Since Java 25, a main needs neither its parameter nor to be public and static.
        if (main == null || (!isUsual && Runtime.version().feature() < 25)) {
            throw new NoSuchMethodException(type.getName() + " has no public static void main(String[] args)");
        }
        Object target = null;
        if (!Modifier.isStatic(main.getModifiers())) {
            Constructor<?> constructor = type.getDeclaredConstructor();
            constructor.setAccessible(true);
            target = constructor.newInstance();
        }
        main.setAccessible(true);
        main.invoke(target, main.getParameterCount() == 0 ? new Object[0] : new Object[] {arguments});
    }

    private static Method findMain(Class<?> type, Class<?>... parameters) {
        try {
            return type.getDeclaredMethod("main", parameters);
        } catch (NoSuchMethodException absent) {
            return type.getSuperclass() == null ? null : findMain(type.getSuperclass(), parameters);
        }
    }

    @Override
    public int read() throws IOException {
        if (place == typed.length) {
            if (!hasEnded) {
                note(END);
            }
            hasEnded = true;
            return -1;
        }
        if ((place == 0 || typed[place - 1] == '\n') && waits++ < MOST_WAITS) {
            note(WAITS);
        }
        return Byte.toUnsignedInt(typed[place++]);
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        int count = 0;
        while (count < length && (count == 0 || buffer[offset + count - 1] != '\n')) {
            int next = read();
            if (next < 0) {
                return count == 0 ? -1 : count;
            }
            buffer[offset + count++] = (byte) next;
        }
        return count;
    }

    private void note(String name) throws IOException {
        long size = new File(streams, OUTPUT).length();
        try (OutputStream file = new FileOutputStream(new File(streams, name), true)) {
            // Joining strings with + would slow the start of every run.
            file.write(Long.toString(size).concat("\n").getBytes(StandardCharsets.UTF_8));
        }
    }
}
