/**
 * All that a compiler has to know of the class with this name in the folder above.
 *
 * <p>Cases are compiled against this one, and the real one's class files then take its place.
 */
final class AnswerKeyPrompt {
    private AnswerKeyPrompt() {}

    interface Statement {
        void run() throws java.lang.Throwable;
    }

    interface Expression<T> {
        T get() throws java.lang.Throwable;
    }

    static native void start();

    static native void announce(java.lang.String code, boolean mayPrint);

    static native void run(Statement statement);

    static native void show(Statement call);

    static native void show(Expression<java.lang.Object> expression);

    static native void exit(int status);
}
