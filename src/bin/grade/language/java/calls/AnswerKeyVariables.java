/**
 * The variables that a case declares with {@code var}.
 *
 * <p>Such a variable has to outlast an initializer that throws, and lambdas have to assign to it.
 * So it becomes the field of an object, whose class the compiler picks by the initializer's type.
 */
final class AnswerKeyVariables {
    private AnswerKeyVariables() {}

    static final class OfObject<T> {
        T value;
    }

    static <T> OfObject<T> declare(AnswerKeyPrompt.Expression<T> initializer) {
        OfObject<T> variable = new OfObject<>();
        AnswerKeyPrompt.run(() -> variable.value = initializer.get());
        return variable;
    }

    interface IntExpression {
        int get() throws java.lang.Throwable;
    }

    static final class OfInt {
        int value;
    }

    static OfInt declare(IntExpression initializer) {
        OfInt variable = new OfInt();
        AnswerKeyPrompt.run(() -> variable.value = initializer.get());
        return variable;
    }

    interface LongExpression {
        long get() throws java.lang.Throwable;
    }

    static final class OfLong {
        long value;
    }

    static OfLong declare(LongExpression initializer) {
        OfLong variable = new OfLong();
        AnswerKeyPrompt.run(() -> variable.value = initializer.get());
        return variable;
    }

    interface FloatExpression {
        float get() throws java.lang.Throwable;
    }

    static final class OfFloat {
        float value;
    }

    static OfFloat declare(FloatExpression initializer) {
        OfFloat variable = new OfFloat();
        AnswerKeyPrompt.run(() -> variable.value = initializer.get());
        return variable;
    }

    interface DoubleExpression {
        double get() throws java.lang.Throwable;
    }

    static final class OfDouble {
        double value;
    }

    static OfDouble declare(DoubleExpression initializer) {
        OfDouble variable = new OfDouble();
        AnswerKeyPrompt.run(() -> variable.value = initializer.get());
        return variable;
    }

    interface CharExpression {
        char get() throws java.lang.Throwable;
    }

    static final class OfChar {
        char value;
    }

    static OfChar declare(CharExpression initializer) {
        OfChar variable = new OfChar();
        AnswerKeyPrompt.run(() -> variable.value = initializer.get());
        return variable;
    }

    interface BooleanExpression {
        boolean get() throws java.lang.Throwable;
    }

    static final class OfBoolean {
        boolean value;
    }

    static OfBoolean declare(BooleanExpression initializer) {
        OfBoolean variable = new OfBoolean();
        AnswerKeyPrompt.run(() -> variable.value = initializer.get());
        return variable;
    }
}
