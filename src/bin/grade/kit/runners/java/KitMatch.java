package selfcheck;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Matches a text against an expected one, which kit.json has as a row of pieces. */
final class KitMatch {
    private static final int NOWHERE = -1;

    /** Two whole texts, and the place in each at which they first differ. */
    record Difference(String expected, int inExpected, String actual, int inActual) {}

    private record Part(int start, String text) {}

    private KitMatch() {}

    static String textOf(KitJson expected) {
        return expected.list("pieces").stream().map(piece -> piece.text("text")).collect(Collectors.joining());
    }

    /** Null when the two agree. The waits are the places at which the program asked for input. */
    static Difference difference(KitJson expected, String text, Set<Integer> waits) {
        // A program may leave out its final newline.
        String actual = text.isEmpty() || text.endsWith("\n") ? text : text + "\n";
        List<Part> parts = comparedParts(expected.texts("only"), actual);
        String compared = parts.stream().map(Part::text).collect(Collectors.joining("\0"));
        List<KitJson> pieces = expected.list("pieces");
        int done = 0;
        int place = 0;
        for (int index = 0; index < pieces.size(); index++) {
            KitJson piece = pieces.get(index);
            int end = endOf(piece, compared, place);
            if (end == NOWHERE) {
                int same = piece.has("pattern") ? 0 : sharedLength(piece.text("text"), compared.substring(place));
                return new Difference(textOf(expected), done + same, actual, inWhole(place + same, parts, actual));
            }
            if (piece.is("may_end_at_a_wait")) {
                String next = pieces.get(index + 1).text("text");
                for (int wait : waits) {
                    boolean isBetter = wait < end || !compared.startsWith(next, end);
                    if (wait >= place && isBetter && compared.startsWith(next, wait)) {
                        end = wait;
                    }
                }
            }
            done += piece.text("text").length();
            place = end;
        }
        boolean isAll = place == compared.length();
        return isAll ? null : new Difference(textOf(expected), done, actual, inWhole(place, parts, actual));
    }

    /** Where a piece ends, if it stands at the start. */
    private static int endOf(KitJson piece, String text, int start) {
        if (!piece.has("pattern")) {
            return text.startsWith(piece.text("text"), start) ? start + piece.text("text").length() : NOWHERE;
        }
        Matcher found = matcher(piece.text("pattern"), text).region(start, text.length());
        boolean fits = found.lookingAt() && (!piece.has("range") || isWithin(piece.list("range"), found.group(1)));
        return fits ? found.end() : NOWHERE;
    }

    static boolean isWithin(List<KitJson> limits, String text) {
        try {
            double number = Double.parseDouble(text);
            return limits.get(0).number() <= number && number <= limits.get(1).number();
        } catch (NumberFormatException notANumber) {
            return false;
        }
    }

    private static Matcher matcher(String pattern, String text) {
        return Pattern.compile(pattern, Pattern.UNICODE_CHARACTER_CLASS).matcher(text);
    }

    private static int sharedLength(String one, String other) {
        int length = 0;
        while (length < one.length() && length < other.length() && one.charAt(length) == other.charAt(length)) {
            length++;
        }
        // Two emoji may share the first of their two chars.
        return length > 0 && Character.isHighSurrogate(one.charAt(length - 1)) ? length - 1 : length;
    }

    /** What the first pattern that matches captures, or else the whole text. */
    private static List<Part> comparedParts(List<String> only, String text) {
        for (String pattern : only) {
            List<Part> parts = new ArrayList<>();
            for (MatchResult found : matcher(pattern, text).results().toList()) {
                int first = 0;
                for (int group = found.groupCount(); group > 0; group--) {
                    if (found.group(group) != null) {
                        first = group;
                    }
                }
                parts.add(new Part(found.start(first), found.group(first)));
            }
            if (!parts.isEmpty()) {
                return parts;
            }
        }
        return List.of(new Part(0, text));
    }

    /** From a place in the joined parts, to the same place in their text. */
    private static int inWhole(int place, List<Part> parts, String text) {
        int rest = place;
        for (Part part : parts) {
            if (rest < part.text.length()) {
                return part.start + rest;
            }
            rest = Math.max(0, rest - part.text.length() - 1);
        }
        return text.length();
    }
}
