import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;

/**
 * Remembers all that can be reached from a class's static fields, to say later whether it has changed.
 *
 * <p>It looks into arrays and the program's own objects. Anything else that could change, such as a
 * Scanner or a list, makes it throw an UnsupportedOperationException.
 */
final class WarmHostState {
    /** Past this many, a new loader is the quicker. */
    private static final int MOST_SLOTS = 200;

    private static final List<String> UNCHANGING = List.of(
            "java.lang.Boolean", "java.lang.Character", "java.lang.Double", "java.lang.Integer",
            "java.lang.Long", "java.lang.String", "java.math.BigDecimal", "java.math.BigInteger",
            "java.math.RoundingMode");
    private static final List<Class<?>> PLAIN_SUPERCLASSES =
            List.of(Object.class, Enum.class, Record.class);

    private final ClassLoader programLoader;
    private final List<Slot> slots = new ArrayList<>();

    WarmHostState(ClassLoader programLoader) {
        this.programLoader = programLoader;
    }

    void rememberStaticFields(Class<?> type) throws IllegalAccessException {
        addFields(type, null);
    }

    boolean isUnchanged() throws IllegalAccessException {
        for (Slot slot : slots) {
            Object now = slot.read();
            // An equal text is not the same, since a program may compare texts with ==.
            if (slot.isPrimitive ? !now.equals(slot.firstValue) : now != slot.firstValue) {
                return false;
            }
        }
        return true;
    }

    /** With no owner, it adds the static fields. */
    private void addFields(Class<?> type, Object owner) throws IllegalAccessException {
        for (Field field : type.getDeclaredFields()) {
            if (Modifier.isStatic(field.getModifiers()) == (owner == null)) {
                field.setAccessible(true);
                add(new Slot(owner, field, 0));
            }
        }
    }

    private void add(Slot slot) throws IllegalAccessException {
        if (slots.size() >= MOST_SLOTS) {
            throw new UnsupportedOperationException();
        }
        Object value = slot.firstValue;
        boolean isNewObject = !slot.isPrimitive && value != null && !hasSeen(value);
        slots.add(slot);
        if (isNewObject && !UNCHANGING.contains(value.getClass().getName())) {
            addContents(value);
        }
    }

    private boolean hasSeen(Object value) {
        for (Slot slot : slots) {
            if (slot.firstValue == value) {
                return true;
            }
        }
        return false;
    }

    private void addContents(Object value) throws IllegalAccessException {
        Class<?> type = value.getClass();
        if (type.isArray()) {
            for (int index = 0; index < Array.getLength(value); index++) {
                add(new Slot(value, null, index));
            }
            return;
        }
        for (; !PLAIN_SUPERCLASSES.contains(type); type = type.getSuperclass()) {
            if (type.getClassLoader() != programLoader) {
                throw new UnsupportedOperationException();
            }
            addFields(type, value);
        }
    }

    /** A field of its owner, or with no field, the element of that array at an index. */
    private static final class Slot {
        private final Object owner;
        private final Field field;
        private final int index;
        final boolean isPrimitive;
        final Object firstValue;

        Slot(Object owner, Field field, int index) throws IllegalAccessException {
            this.owner = owner;
            this.field = field;
            this.index = index;
            Class<?> type = field != null ? field.getType() : owner.getClass().getComponentType();
            isPrimitive = type.isPrimitive();
            firstValue = read();
        }

        Object read() throws IllegalAccessException {
            return field != null ? field.get(owner) : Array.get(owner, index);
        }
    }
}
