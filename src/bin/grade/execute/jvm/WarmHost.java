import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Scanner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Runs one submission's cases, each with its static fields and its standard streams as new.
 *
 * <p>It talks to the grader in {@link WarmHostFrames}, and {@code host.rs} is the other side.
 */
public final class WarmHost {
    // The tags of the frames that come from the grader.
    private static final int CLASSES = 'P';
    private static final int RUN = 'R';
    private static final int INPUT = 'L';
    private static final int PRELOADED_INPUT = 'F';
    private static final int END_OF_INPUT = 'E';
    private static final int ABANDON = 'A';

    // The tags of the frames that go to it.
    private static final int READY = 'D';
    private static final int OUTPUT = 'O';
    private static final int ERRORS = 'S';
    private static final int WANTS_INPUT = 'W';
    private static final int EXITED = 'X';

    /** Once a run has exited, nothing that its code does is seen, even in a finally block. */
    private static boolean hasExited;

    private WarmHost() {}

    /**
     * Serves the grader until its input ends. Any arguments say what to load first, for the JVM to
     * archive it with the parts of the JDK that first programs use: a command, which may be empty,
     * and then classes.
     */
    public static void main(String[] toArchive) throws IOException, ClassNotFoundException {
        if (toArchive.length > 0) {
            for (int index = 1; index < toArchive.length; index++) {
                Class.forName(toArchive[index]);
            }
            // Their classes are in the host's own jar, where any loader finds them.
            ClassLoader loader = new WarmHostLoader(new HashMap<>());
            if (!toArchive[0].isEmpty()) {
                run(loader, toArchive[0].split(" "));
            }
            run(loader, new String[] {Rehearsal.class.getName()});
        }
        Thread flusher = new Flusher();
        flusher.setDaemon(true);
        flusher.start();
        serve();
    }

    /** What the program's calls of System.exit are turned into. */
    public static void exit(int status) {
        reportExit(status);
        // The program may catch the error, and never give the thread back.
        WarmHostFrames.flush();
        throw new Exited();
    }

    private static void serve() throws IOException {
        Map<String, byte[]> classes = null;
        WarmHostFrames.sendNow(READY);
        for (int tag = WarmHostFrames.readTag(); tag >= 0; tag = WarmHostFrames.readTag()) {
            byte[] payload = WarmHostFrames.readPayload();
            // Any other frame is input that the last run did not read.
            if (tag == CLASSES) {
                classes = unpackClasses(payload);
            } else if (tag == RUN) {
                run(new WarmHostLoader(classes), text(payload).split("\0", -1));
                WarmHostFrames.sendNow(READY);
            }
        }
    }

    private static Map<String, byte[]> unpackClasses(byte[] payload) throws IOException {
        Map<String, byte[]> classes = new HashMap<>();
        DataInputStream files = new DataInputStream(new ByteArrayInputStream(payload));
        while (files.available() > 0) {
            String name = text(readPart(files));
            classes.put(name, readPart(files));
        }
        return classes;
    }

    /** The command is a class and its arguments. It ends as it would under the real launcher. */
    private static void run(ClassLoader loader, String[] command) {
        hasExited = false;
        Thread.currentThread().setContextClassLoader(loader);
        System.setIn(new BufferedInputStream(new ProgramInput()));
        System.setOut(new PrintStream(new ProgramOutput(OUTPUT), false, StandardCharsets.UTF_8));
        System.setErr(new PrintStream(new ProgramOutput(ERRORS), false, StandardCharsets.UTF_8));
        try {
            Class<?> mainClass = Class.forName(command[0], true, loader);
            Method main = mainClass.getDeclaredMethod("main", String[].class);
            main.setAccessible(true);
            String[] arguments = Arrays.copyOfRange(command, 1, command.length);
            main.invoke(null, (Object) arguments);
            reportExit(0);
        } catch (InvocationTargetException wrapper) {
            reportCrash(wrapper.getCause());
        } catch (Throwable thrown) {
            reportCrash(thrown);
        }
    }

    private static void reportCrash(Throwable thrown) {
        if (!hasExited) {
            System.err.print("Exception in thread \"main\" ");
            try {
                thrown.printStackTrace();
            } catch (Throwable failure) {
                // An exception may have a getMessage of the student's. These are the JVM's words.
                System.err.println();
                System.err.println("Exception: ".concat(failure.getClass().getName())
                        .concat(" thrown from the UncaughtExceptionHandler in thread \"main\""));
            }
            reportExit(1);
        }
    }

    private static void reportExit(int status) {
        if (!hasExited) {
            hasExited = true;
            WarmHostFrames.send(EXITED, (byte) status);
        }
    }

    /** Reads a length, and then that many bytes. */
    private static byte[] readPart(DataInputStream in) throws IOException {
        byte[] bytes = new byte[in.readInt()];
        in.readFully(bytes);
        return bytes;
    }

    private static String text(byte[] bytes) {
        return new String(bytes, StandardCharsets.UTF_8);
    }

    /** Unwinds the stack of a program that has exited. */
    private static final class Exited extends Error {
        private static final long serialVersionUID = 1;

        Exited() {
            // It needs no message, no cause and no stack trace.
            super(null, null, false, false);
        }
    }

    /** Uses the parts of the JDK that first programs use, so that they get into the archive. */
    private static final class Rehearsal {
        private static final BigInteger SIX = new BigInteger("6");
        private static final int POWER = 99;

        public static void main(String[] args) throws IOException, ReflectiveOperationException {
            Scanner in = new Scanner("1 2.5 word\nline\n");
            System.out.printf("%d %f %b%n", in.nextInt(), in.nextDouble(), in.hasNext());
            System.out.printf("%s %s%n", in.next(), in.nextLine());

            BigInteger large = SIX.pow(POWER);
            BigDecimal divisor = new BigDecimal(large.gcd(large.add(large).shiftLeft(9)));
            System.out.println(divisor.divide(new BigDecimal(7), 6, RoundingMode.UP).doubleValue());

            String joined = IntStream.range(0, 3)
                    .mapToObj(number -> "" + number)
                    .collect(Collectors.joining(", "));
            System.out.println(joined.replaceAll("[ ]+", ""));

            System.out.println(new BufferedReader(new InputStreamReader(System.in)).readLine());

            // Drivers call by reflection. JDK 17 generates code for that after 1,000 calls, a
            // threshold that is set in options.rs.
            Method signum = BigInteger.class.getMethod("signum");
            for (int call = 0; call < 2_000; call++) {
                signum.invoke(SIX);
            }
        }
    }

    /** Passes on what a program printed before it hung. */
    private static final class Flusher extends Thread {
        private static final long PAUSE_MILLISECONDS = 50;

        @Override
        public void run() {
            try {
                while (true) {
                    Thread.sleep(PAUSE_MILLISECONDS);
                    WarmHostFrames.flush();
                }
            } catch (InterruptedException | OutOfMemoryError nothingMoreToPassOn) {
                return;
            }
        }
    }

    /** The program's standard output or standard error. Each write becomes a frame. */
    private static final class ProgramOutput extends OutputStream {
        private final int tag;

        ProgramOutput(int tag) {
            this.tag = tag;
        }

        @Override
        public void write(int value) {
            write(new byte[] {(byte) value}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) {
            if (hasExited) {
                throw new Exited();
            }
            if (length != 0) {
                WarmHostFrames.send(tag, bytes, offset, length);
            }
        }
    }

    /** The program's standard input. When it runs dry, it asks the grader for more. */
    private static final class ProgramInput extends InputStream {
        private ByteArrayInputStream typed = new ByteArrayInputStream(new byte[0]);
        private boolean hasEnded;

        @Override
        public int available() {
            return typed.available();
        }

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
        }

        @Override
        public int read(byte[] bytes, int offset, int length) throws IOException {
            while (!hasExited && !hasEnded && typed.available() == 0) {
                takeNextFrame();
            }
            if (hasExited) {
                throw new Exited();
            }
            return typed.read(bytes, offset, length);
        }

        private void takeNextFrame() throws IOException {
            boolean mustWait = !WarmHostFrames.hasArrived();
            if (mustWait) {
                WarmHostFrames.sendNow(WANTS_INPUT);
            }
            int tag = WarmHostFrames.readTag();
            if (tag < 0) {
                hasEnded = true;
                return;
            }
            // The grader still has to learn at which point in the output this line was asked for.
            if (tag == PRELOADED_INPUT && !mustWait) {
                WarmHostFrames.send(WANTS_INPUT);
            }
            byte[] payload = WarmHostFrames.readPayload();
            switch (tag) {
                case INPUT, PRELOADED_INPUT -> typed = new ByteArrayInputStream(payload);
                case END_OF_INPUT -> hasEnded = true;
                case ABANDON -> reportExit(0);
                default -> throw new IOException("an unexpected frame came from the grader");
            }
        }
    }
}
