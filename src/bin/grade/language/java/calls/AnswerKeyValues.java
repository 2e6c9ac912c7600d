// A student may write a class with the name of any of these, and only an import outranks it.
import java.lang.Boolean;
import java.lang.CharSequence;
import java.lang.Character;
import java.lang.Class;
import java.lang.ClassNotFoundException;
import java.lang.Double;
import java.lang.Enum;
import java.lang.Integer;
import java.lang.LinkageError;
import java.lang.Math;
import java.lang.Number;
import java.lang.Object;
import java.lang.ReflectiveOperationException;
import java.lang.RuntimeException;
import java.lang.StackOverflowError;
import java.lang.String;
import java.lang.StringBuilder;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Describes a value in JSON, so that it can be compared with the solution's.
 *
 * <p>No address appears in a description, and nothing in it depends on the order of a hash table.
 */
final class AnswerKeyValues {
    private static final int MOST_DEPTH = 30;
    private static final int MOST_VISITS = 200_000;
    private static final int MOST_SHOWN = 1_000;
    private static final int LONGEST_CLASS_NAME = 80;

    /** The items that do not fit in this many characters are told only by a checksum. */
    private static final int MOST_JSON = 100_000;

    /** The values that contain the one that is being described. */
    private final List<Object> enclosing = new ArrayList<>();

    private int visits;

    private AnswerKeyValues() {}

    /** A value in JSON, and as a prompt shows it. They sort by number, and then as text. */
    private static final class Described implements java.lang.Comparable<Described> {
        final String json;
        final String shown;
        double number;

        Described(String json, String shown) {
            this.json = json;
            this.shown = shown;
        }

        @java.lang.Override
        public int compareTo(Described other) {
            int order = Double.compare(number, other.number);
            return order != 0 ? order : json.compareTo(other.json);
        }
    }

    /** The descriptions of a container's items, each with commas between. */
    private static final class Joined {
        final StringBuilder json = new StringBuilder();
        final StringBuilder shown = new StringBuilder();
    }

    static String toJson(Object value) throws ReflectiveOperationException {
        return new AnswerKeyValues().describe(value).json;
    }

    private Described describe(Object value) throws ReflectiveOperationException {
        visits++;
        if (value == null || value instanceof Boolean) {
            return word(String.valueOf(value));
        }
        if (value instanceof Enum<?>) {
            return word(((Enum<?>) value).name());
        }
        if (value instanceof Number && isFromJdk(value.getClass())) {
            Described number = described("\"number\": " + quoted("" + value), "" + value);
            number.number = ((Number) value).doubleValue();
            return number;
        }
        if (value instanceof CharSequence || value instanceof Character) {
            String text = withoutAddresses(value.toString());
            String quote = value instanceof Character ? "'" : "\"";
            String escaped = text.replace("\n", "\\n").replace("\t", "\\t");
            return described("\"text\": " + quoted(text), quote + escaped + quote);
        }
        if (isEnclosing(value) || enclosing.size() == MOST_DEPTH || visits > MOST_VISITS) {
            return word("...");
        }
        enclosing.add(value);
        Described container = describeContainer(value);
        enclosing.remove(enclosing.size() - 1);
        return container;
    }

    private boolean isEnclosing(Object value) {
        for (Object outer : enclosing) {
            if (outer == value) {
                return true;
            }
        }
        return false;
    }

    private Described describeContainer(Object value) throws ReflectiveOperationException {
        if (value instanceof Map<?, ?>) {
            return describeMap((Map<?, ?>) value);
        }
        List<Described> items = new ArrayList<>();
        if (value instanceof Collection<?>) {
            for (Object item : (Collection<?>) value) {
                items.add(describe(item));
            }
        } else if (value.getClass().isArray()) {
            for (int index = 0; index < Array.getLength(value); index++) {
                items.add(describe(Array.get(value, index)));
            }
        } else {
            return describeObject(value);
        }
        // The order in which a heap keeps its items is as accidental as that of a set.
        boolean hasNoOrder = value instanceof Set<?> || value instanceof PriorityQueue<?>;
        if (hasNoOrder) {
            Collections.sort(items);
        }
        Joined joined = join(items, false);
        String kind = value instanceof Collection<?> ? "list" : "array";
        String key = hasNoOrder ? "\"set\"" : "\"sequence\": \"" + kind + "\", \"items\"";
        return described(key + ": [" + joined.json + "]", "[" + joined.shown + "]");
    }

    private Described describeMap(Map<?, ?> map) throws ReflectiveOperationException {
        List<Described> pairs = new ArrayList<>();
        for (Map.Entry<?, ?> entry : map.entrySet()) {
            Described key = describe(entry.getKey());
            Described value = describe(entry.getValue());
            Described pair = new Described(
                    "[" + key.json + ", " + value.json + "]", key.shown + "=" + value.shown);
            pair.number = key.number;
            pairs.add(pair);
        }
        Collections.sort(pairs);
        Joined joined = join(pairs, true);
        return described("\"map\": [" + joined.json + "]", "{" + joined.shown + "}");
    }

    private Described describeObject(Object value) throws ReflectiveOperationException {
        List<String> json = new ArrayList<>();
        List<String> shown = new ArrayList<>();
        for (Field field : instanceFields(value.getClass())) {
            Described content = describe(field.get(value));
            json.add("{\"name\": " + quoted(field.getName())
                    + ", \"is_private\": " + !Modifier.isPublic(field.getModifiers())
                    + ", \"value\": " + content.json + "}");
            shown.add(field.getName() + "=" + content.shown);
        }
        String name = nameOf(value.getClass());
        String text = ownText(value);
        return described(
                "\"object\": " + quoted(name)
                        + ", \"text\": " + (text == null ? "null" : quoted(text))
                        + ", \"fields\": [" + String.join(", ", json) + "]",
                text != null ? text : name + "[" + String.join(", ", shown) + "]");
    }

    /** The JDK does not let its own fields be read. */
    private static List<Field> instanceFields(Class<?> type) {
        List<Field> fields = new ArrayList<>();
        for (Class<?> owner = type; !isFromJdk(owner); owner = owner.getSuperclass()) {
            for (Field field : owner.getDeclaredFields()) {
                if (!Modifier.isStatic(field.getModifiers()) && !field.isSynthetic()) {
                    field.setAccessible(true);
                    fields.add(field);
                }
            }
        }
        return fields;
    }

    /** What its toString gives, or null if it has only the one from Object. */
    private String ownText(Object value) throws ReflectiveOperationException {
        if (value.getClass().getMethod("toString").getDeclaringClass() == Object.class) {
            return null;
        }
        try {
            return withoutAddresses(String.valueOf(value.toString()));
        } catch (RuntimeException | StackOverflowError thrown) {
            // A prompt would call toString on the value itself, and not on its private parts.
            if (enclosing.size() == 1) {
                throw thrown;
            }
            return null;
        }
    }

    private static Joined join(List<Described> items, boolean arePairs) {
        Joined joined = new Joined();
        int leftOut = 0;
        int checksum = 0;
        for (Described item : items) {
            if (joined.json.length() > MOST_JSON) {
                leftOut++;
                checksum = 31 * checksum + item.shown.hashCode();
                continue;
            }
            String comma = joined.json.length() == 0 ? "" : ", ";
            joined.json.append(comma).append(item.json);
            joined.shown.append(comma).append(item.shown);
        }
        if (leftOut > 0) {
            String rest = word(leftOut + " more, checksum " + Integer.toHexString(checksum)).json;
            joined.json.append(", ").append(arePairs ? "[" + rest + ", " + rest + "]" : rest);
        }
        return joined;
    }

    private static Described word(String word) {
        return described("\"word\": " + quoted(word), word);
    }

    private static Described described(String members, String shown) {
        String clipped = shown;
        if (shown.codePointCount(0, shown.length()) > MOST_SHOWN) {
            clipped = shown.substring(0, shown.offsetByCodePoints(0, MOST_SHOWN)) + "...";
        }
        return new Described("{" + members + ", \"shown\": " + quoted(clipped) + "}", clipped);
    }

    private static boolean isFromJdk(Class<?> type) {
        return type.getModule().isNamed();
    }

    /** A lambda or an anonymous class goes by what it implements or extends. */
    static String nameOf(Class<?> type) {
        if (!type.isSynthetic() && !type.isAnonymousClass()) {
            return type.getSimpleName();
        }
        Class<?>[] interfaces = type.getInterfaces();
        return nameOf(interfaces.length > 0 ? interfaces[0] : type.getSuperclass());
    }

    /** Takes the hash code off each {@code Dog@1b6d3586}, and leaves {@code ada@cafe} alone. */
    static String withoutAddresses(String text) {
        if (text.indexOf('@') < 0) {
            return text;
        }
        StringBuilder result = new StringBuilder();
        // The name of a lambda's class has numbers that change too.
        text = text.replaceAll("(\\$\\$Lambda)[$\\d]*/0x[0-9a-f]+@[0-9a-f]{4,8}", "$1@...");
        Matcher address = Pattern.compile("@[0-9a-f]{4,8}").matcher(text);
        while (address.find()) {
            boolean isAddress = endsWithClassName(text, address.start());
            address.appendReplacement(result, isAddress ? "@..." : "$0");
        }
        return address.appendTail(result).toString();
    }

    private static boolean endsWithClassName(String text, int end) {
        for (int start = end - 1; start >= Math.max(0, end - LONGEST_CLASS_NAME); start--) {
            if (Character.isWhitespace(text.charAt(start))) {
                return false;
            }
            try {
                String name = text.substring(start, end);
                Class.forName(name, false, AnswerKeyValues.class.getClassLoader());
                return true;
            } catch (ClassNotFoundException | LinkageError notAClass) {
                continue;
            }
        }
        return false;
    }

    /** A JSON string. Half of a surrogate pair is left for the stream to replace. */
    static String quoted(String text) {
        StringBuilder json = new StringBuilder("\"");
        for (char character : text.toCharArray()) {
            if (character == '"' || character == '\\') {
                json.append('\\').append(character);
            } else if (character == '\n') {
                json.append("\\n");
            } else if (character < ' ') {
                json.append(character < 16 ? "\\u000" : "\\u00");
                json.append(Integer.toHexString(character));
            } else {
                json.append(character);
            }
        }
        return json.append('"').toString();
    }
}
