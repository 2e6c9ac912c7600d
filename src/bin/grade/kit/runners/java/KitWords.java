package selfcheck;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How inputs and differences are shown. A failure is a list of lines, with a sentence first. */
final class KitWords {
    private static final int MOST_LINES = 8;
    private static final int MOST_NAMES = 6;
    private static final int MOST_CHARACTERS = 160;

    /** Of a long line, this much is shown before a difference, and from it on. */
    private static final int WIDTH_BEFORE = 30;

    private static final int WIDTH_AFTER = 36;

    private KitWords() {}

    static List<String> failure(String sentence, List<String> details) {
        List<String> lines = new ArrayList<>(List.of(sentence));
        lines.addAll(details);
        return lines;
    }

    /** The same failure, with some words before its sentence. */
    static List<String> after(String opening, List<String> failure) {
        return failure(opening + failure.get(0), failure.subList(1, failure.size()));
    }

    static List<String> block(String title, String text) {
        return block(title, text, false);
    }

    /** A text under a title, or nothing if it is empty. It is cut short unless it has to be whole. */
    static List<String> block(String title, String text, boolean isWhole) {
        List<String> all = KitText.linesOf(text);
        List<String> lines = new ArrayList<>();
        for (String line : all) {
            if (!isWhole && lines.size() == MOST_LINES) {
                lines.add("    ... and " + (all.size() - MOST_LINES) + " more");
                break;
            }
            lines.add("    " + (isWhole ? line : clip(line)));
        }
        return lines.isEmpty() ? lines : failure(title, lines);
    }

    static String names(List<String> all) {
        int more = all.size() - MOST_NAMES;
        String first = String.join(", ", all.subList(0, Math.min(all.size(), MOST_NAMES)));
        return more > 0 ? first + " and " + more + " more" : first;
    }

    static String clip(String text) {
        return text.length() <= MOST_CHARACTERS ? text : text.substring(0, MOST_CHARACTERS) + "...";
    }

    /** {@code what} names the text, such as "the output". */
    static List<String> difference(String what, KitMatch.Difference found) {
        String expected = found.expected();
        String actual = found.actual();
        int inExpected = found.inExpected();
        int inActual = found.inActual();
        // 123 and 124 differ as two numbers, and not as a 3 and a 4.
        boolean isInAWord = isInAWord(expected, inExpected) || isInAWord(actual, inActual);
        while (isInAWord && isInAWord(expected, inExpected - 1) && isInAWord(actual, inActual - 1)) {
            inExpected--;
            inActual--;
        }
        String expectedLine = before(expected, inExpected) + from(expected, inExpected);
        String actualLine = before(actual, inActual) + from(actual, inActual);
        int number = actual.substring(0, inActual).split("\n", -1).length;
        if (actual.isEmpty()) {
            return List.of(what + " is empty.", "Expected: " + expectedLine);
        }
        if (inActual >= actual.length()) {
            return List.of(
                    what + " ends too early, after line " + (number - 1) + ".", "Expected next: " + expectedLine);
        }
        if (inExpected >= expected.length()) {
            return List.of(what + " goes on for too long, from line " + number + ".", "Not expected: " + actualLine);
        }
        List<String> lines = new ArrayList<>(List.of(
                "line " + number + " of " + what + " is wrong.",
                "Expected: " + expectedLine,
                "Yours:    " + actualLine,
                "          " + " ".repeat(before(actual, inActual).length()) + "^",
                "You have " + nameAt(actual, inActual) + " where " + nameAt(expected, inExpected)
                        + " should be."));
        if (expected.replaceAll("\\s", "").equals(actual.replaceAll("\\s", ""))) {
            lines.add("Only the spaces or the line ends differ.");
        } else if (expected.equalsIgnoreCase(actual)) {
            lines.add("Only the capital letters differ.");
        }
        return lines;
    }

    private static boolean isInAWord(String text, int place) {
        return place >= 0 && place < text.length() && Character.isLetterOrDigit(text.charAt(place));
    }

    /** The part of a line that is shown before a place. */
    private static String before(String text, int place) {
        String part = text.substring(text.lastIndexOf('\n', place - 1) + 1, place);
        boolean isLong = part.length() > WIDTH_BEFORE;
        return KitText.visible(isLong ? "..." + part.substring(part.length() - WIDTH_BEFORE) : part);
    }

    /** The part of a line that is shown from a place on. */
    private static String from(String text, int place) {
        String part = text.substring(place).split("\n", 2)[0];
        return KitText.visible(part.length() > WIDTH_AFTER ? part.substring(0, WIDTH_AFTER) + "..." : part);
    }

    /** The word, number or sign at a place. */
    private static String nameAt(String text, int place) {
        Matcher found = Pattern.compile("(?sU)-?\\d*\\.?\\d+(?:[eE][-+]?\\d+)?(?!\\w)|\\w+|.").matcher(text);
        found.find(place);
        String token = found.group();
        // Two kinds of dash, or of quotation mark, look alike.
        String code = token.matches("\\P{ASCII}") ? String.format(" (U+%04X)", token.codePointAt(0)) : "";
        return switch (token) {
            case " " -> "a space";
            case "\t" -> "a tab";
            case "\n" -> "the end of the line";
            default -> "\"" + clip(token) + "\"" + code;
        };
    }
}
