/**
 * All that a compiler has to know of the class with this name in the folder above.
 *
 * <p>Trials are compiled against this one, and the real one's class file then takes its place.
 */
public final class AnswerKeyTrial {
    public static int variant;

    private AnswerKeyTrial() {}

    public static native void step();

    public static native void mark(int line);
}
