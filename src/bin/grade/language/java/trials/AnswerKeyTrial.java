import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;

/**
 * Runs beside a student's program while changes to it are tried.
 *
 * <p>Its arguments are the number of the change, the fuel, whether to report steps and blocks, the
 * class to start, and then that class's own arguments.
 */
public final class AnswerKeyTrial {
    private static final int OWN_ARGUMENTS = 4;

    /** The change that is being tried. */
    public static int variant;

    private static long fuel = Long.MAX_VALUE;
    private static long steps;
    private static boolean reports;
    private static final java.util.BitSet MARKED = new java.util.BitSet();
    /** A test framework takes the standard streams for itself. */
    private static java.io.PrintStream toGrader = System.err;

    private AnswerKeyTrial() {}

    /** Starts the program as the real launcher would. */
    public static void main(java.lang.String[] arguments) throws Throwable {
        variant = Integer.parseInt(arguments[0]);
        fuel = Long.parseLong(arguments[1]);
        reports = arguments[2].equals("1");
        toGrader = System.err;
        startCounting();
        Object own = java.util.Arrays.copyOfRange(arguments, OWN_ARGUMENTS, arguments.length);
        Class<?> start = Class.forName(arguments[3], true, AnswerKeyTrial.class.getClassLoader());
        Method main = mainOf(start);
        main.setAccessible(true);
        Object target = null;
        if (!Modifier.isStatic(main.getModifiers())) {
            Constructor<?> constructor = start.getDeclaredConstructor();
            constructor.setAccessible(true);
            target = constructor.newInstance();
        }
        try {
            main.invoke(target, main.getParameterCount() == 0 ? new Object[0] : new Object[] {own});
        } catch (InvocationTargetException wrapper) {
            throw wrapper.getCause();
        }
    }

    private static void startCounting() {
        steps = 0;
        MARKED.clear();
    }

    /** Each test of a suite has all the fuel, and readings of its own. */
    public static void startTest() {
        startCounting();
        if (reports) {
            report("test", 0);
        }
    }

    private static Method mainOf(Class<?> start) throws NoSuchMethodException {
        try {
            return start.getDeclaredMethod("main", java.lang.String[].class);
        } catch (NoSuchMethodException takesNoArguments) {
            return start.getDeclaredMethod("main");
        }
    }

    /** Counts a call, or one turn of a loop. */
    public static void step() {
        steps++;
        if (reports && (steps & (steps - 1)) == 0) {
            report("steps", steps);
        }
        if (steps > fuel) {
            report("out-of-fuel", steps);
            System.exit(1);
        }
    }

    /** Records that the block which starts in this line has run. */
    public static void mark(int line) {
        if (!MARKED.get(line)) {
            MARKED.set(line);
            if (reports) {
                report("line", line);
            }
        }
    }

    private static void report(java.lang.String what, long number) {
        toGrader.println("answer-key-" + what + " " + number);
    }
}
