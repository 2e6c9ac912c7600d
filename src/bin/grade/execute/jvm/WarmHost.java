import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/**
 * Runs one submission's cases, each in a new class loader and with new standard streams.
 *
 * <p>Frames in: P the program's classes; R run a class, with arguments; L input; F a line to take
 * only after a W; E end of input; A abandon the run. Frames out: D ready for a run; O output; S standard
 * error; W wants input; X exit status.
 */
public final class WarmHost {
    private static final DataInputStream IN =
            new DataInputStream(new BufferedInputStream(new FileInputStream(FileDescriptor.in), 1 << 16));
    private static final DataOutputStream OUT =
            new DataOutputStream(new BufferedOutputStream(new FileOutputStream(FileDescriptor.out), 1 << 14));
    private static final byte[] NOTHING = {};

    /** The run has exited. Whatever its code does on the way out, in a finally block say, is not seen. */
    private static boolean over;

    private WarmHost() {}

    /** With arguments it only loads those classes and rehearses, so that the JVM can archive what it loaded. */
    public static void main(String[] args) throws IOException, ClassNotFoundException {
        for (String name : args) {
            Class.forName(name);
        }
        if (args.length > 0) {
            run(new Loader(new HashMap<>()), new String[] {Rehearsal.class.getName()});
        }
        Thread flusher = new Flusher();
        flusher.setDaemon(true);
        flusher.start();
        Map<String, byte[]> classes = new HashMap<>();
        send('D', NOTHING, true);
        for (int tag = IN.read(); tag >= 0; tag = IN.read()) {
            byte[] payload = read(IN);
            if (tag == 'P') {
                classes = new HashMap<>();
                for (DataInputStream files = new DataInputStream(new ByteArrayInputStream(payload)); files.available() > 0; ) {
                    classes.put(new String(read(files), StandardCharsets.UTF_8), read(files));
                }
            } else if (tag == 'R') {
                run(new Loader(classes), new String(payload, StandardCharsets.UTF_8).split("\0", -1));
                send('D', NOTHING, true);
            }
        }
    }

    private static void run(ClassLoader loader, String[] command) {
        over = false;
        Thread.currentThread().setContextClassLoader(loader);
        System.setIn(new BufferedInputStream(new Keyboard()));
        System.setOut(new PrintStream(new Screen('O'), true, StandardCharsets.UTF_8));
        System.setErr(new PrintStream(new Screen('S'), true, StandardCharsets.UTF_8));
        try {
            Method main = Class.forName(command[0], true, loader).getDeclaredMethod("main", String[].class);
            main.setAccessible(true);
            main.invoke(null, (Object) Arrays.copyOfRange(command, 1, command.length));
            end(0);
        } catch (Throwable thrown) {
            if (!over) {
                System.err.print("Exception in thread \"main\" ");
                (thrown instanceof InvocationTargetException ? thrown.getCause() : thrown).printStackTrace();
                end(1);
            }
        }
    }

    /** What the program's calls of System.exit are turned into. */
    public static void exit(int status) {
        end(status);
        // The program may never give the thread back.
        flush();
        throw new Over();
    }

    private static void end(int status) {
        if (!over) {
            over = true;
            send('X', new byte[] {(byte) status}, false);
        }
    }

    private static byte[] read(DataInputStream in) throws IOException {
        byte[] bytes = new byte[in.readInt()];
        in.readFully(bytes);
        return bytes;
    }

    /** Makes the frame first, so that a stack that overflows on the way cannot leave half of one. */
    private static synchronized void send(char tag, byte[] payload, boolean now) {
        byte[] frame = new byte[5 + payload.length];
        frame[0] = (byte) tag;
        for (int place = 1; place <= 4; place++) {
            frame[place] = (byte) (payload.length >> 8 * (4 - place));
        }
        System.arraycopy(payload, 0, frame, 5, payload.length);
        try {
            OUT.write(frame);
            if (now) {
                OUT.flush();
            }
        } catch (IOException graderGone) {
            Runtime.getRuntime().halt(1);
        }
    }

    private static void flush() {
        send('-', NOTHING, true);
    }

    private static final class Over extends Error {
        private static final long serialVersionUID = 1;

        Over() {
            super(null, null, false, false);
        }
    }

    /** The parts of the JDK that first programs use. */
    private static final class Rehearsal {
        public static void main(String[] args) throws IOException {
            java.util.Scanner in = new java.util.Scanner("1 2.5 word\nline\n");
            System.out.printf("%d %f %s %s%n", in.nextInt(), in.nextDouble(), in.hasNext() ? in.next() : "", in.nextLine());
            java.math.BigInteger large = new java.math.BigInteger("6").pow(99);
            java.math.BigDecimal ratio = new java.math.BigDecimal(large.gcd(large.add(large).shiftLeft(9)));
            System.out.println(ratio.divide(new java.math.BigDecimal(7), 6, java.math.RoundingMode.UP).doubleValue());
            System.out.println(java.util.stream.IntStream.range(0, 3).mapToObj(number -> "" + number)
                    .collect(java.util.stream.Collectors.joining(", ")).replaceAll("[ ]+", ""));
            System.out.println(new java.io.BufferedReader(new java.io.InputStreamReader(System.in)).readLine());
        }
    }

    /** Passes on what a program printed before it hung. */
    private static final class Flusher extends Thread {
        @Override
        public void run() {
            try {
                while (true) {
                    Thread.sleep(50);
                    flush();
                }
            } catch (InterruptedException | OutOfMemoryError nothingMoreToPassOn) {
                return;
            }
        }
    }

    private static final class Loader extends ClassLoader {
        private final Map<String, byte[]> classes;

        Loader(Map<String, byte[]> classes) {
            super(WarmHost.class.getClassLoader());
            this.classes = classes;
        }

        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            byte[] bytes = classes.get(name);
            if (bytes == null) {
                return getParent().loadClass(name);
            }
            Class<?> loaded = findLoadedClass(name);
            return loaded != null ? loaded : defineClass(name, bytes, 0, bytes.length);
        }
    }

    private static final class Screen extends OutputStream {
        private final char tag;

        Screen(char tag) {
            this.tag = tag;
        }

        @Override
        public void write(int value) {
            write(new byte[] {(byte) value}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) {
            if (over) {
                throw new Over();
            }
            send(tag, Arrays.copyOfRange(bytes, offset, offset + length), false);
        }
    }

    private static final class Keyboard extends InputStream {
        private ByteArrayInputStream typed = new ByteArrayInputStream(NOTHING);
        private boolean closed;

        @Override
        public int available() {
            return typed.available();
        }

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
        }

        @Override
        public int read(byte[] bytes, int offset, int length) throws IOException {
            while (!over && !closed && typed.available() == 0) {
                boolean waits = IN.available() == 0;
                if (waits) {
                    send('W', NOTHING, true);
                }
                int tag = IN.read();
                if (tag == 'F' && !waits) {
                    send('W', NOTHING, false);
                }
                typed = new ByteArrayInputStream(tag < 0 ? NOTHING : WarmHost.read(IN));
                closed = tag != 'L' && tag != 'F';
                if (tag == 'A') {
                    end(0);
                }
            }
            if (over) {
                throw new Over();
            }
            return typed.read(bytes, offset, length);
        }
    }
}
