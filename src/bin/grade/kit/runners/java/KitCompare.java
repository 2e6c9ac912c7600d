package selfcheck;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Whether an output is the expected one, and where it first is not. The tolerance may be null. */
record KitCompare(boolean ignoreSpacing, boolean ignoreCase, Double tolerance, List<String> only) {
    static final KitCompare EXACT = new KitCompare(false, false, null, List.of());
    static final String NUMBER = "-?(?:[0-9]+(?:\\.[0-9]+)?|\\.[0-9]+)(?:[eE][-+]?[0-9]+)?";

    private static final Pattern WORDS = Pattern.compile("(?sU)\\w+|.");
    private static final Pattern NUMBERS_AND_WORDS = Pattern.compile("(?s)" + NUMBER + "|\\p{L}+|.");
    private static final Pattern SPACE = Pattern.compile("(?U)\\s");

    /** A place in each of two texts. */
    record Difference(int expected, int actual) {}

    private record Token(int start, String text) {}

    static KitCompare of(KitJson settings) {
        Double tolerance = settings.has("tolerance") ? settings.get("tolerance").number() : null;
        return new KitCompare(
                settings.is("ignore_spacing"), settings.is("ignore_case"), tolerance, settings.texts("only"));
    }

    KitCompare withoutOnly() {
        return new KitCompare(ignoreSpacing, ignoreCase, tolerance, List.of());
    }

    boolean allows(double expected, double actual) {
        return Math.abs(expected - actual) <= tolerance * Math.max(Math.abs(expected), 1);
    }

    /** Null when the two agree. */
    Difference difference(String expected, String actual) {
        if (expected.equals("\n") && actual.isEmpty()) {
            return null;
        }
        String wholeExpected = KitText.withFinalNewline(expected);
        String wholeActual = KitText.withFinalNewline(actual);
        return wholeExpected.equals(wholeActual) ? null : firstDifference(wholeExpected, wholeActual);
    }

    private Difference firstDifference(String expected, String actual) {
        List<Token> wanted = tokens(expected);
        List<Token> given = tokens(actual);
        int same = 0;
        while (same < wanted.size() && same < given.size() && isSame(wanted.get(same).text, given.get(same).text)) {
            same++;
        }
        if (same == wanted.size() && same == given.size()) {
            return null;
        }
        return new Difference(
                same < wanted.size() ? wanted.get(same).start : expected.length(),
                same < given.size() ? given.get(same).start : actual.length());
    }

    /** The words, numbers, and single spaces and signs that count. */
    private List<Token> tokens(String text) {
        List<Token> tokens = new ArrayList<>();
        for (Token part : comparedParts(text)) {
            Matcher found = (tolerance == null ? WORDS : NUMBERS_AND_WORDS).matcher(part.text);
            while (found.find()) {
                if (!(ignoreSpacing && SPACE.matcher(found.group()).matches())) {
                    tokens.add(new Token(part.start + found.start(), found.group()));
                }
            }
        }
        return tokens;
    }

    /** What the first of the {@code only} patterns that matches captures, or else the whole text. */
    private List<Token> comparedParts(String text) {
        for (String pattern : only) {
            List<Token> parts = new ArrayList<>();
            for (MatchResult found : Pattern.compile("(?U)" + pattern).matcher(text).results().toList()) {
                int first = 0;
                for (int group = found.groupCount(); group > 0; group--) {
                    if (found.group(group) != null) {
                        first = group;
                    }
                }
                parts.add(new Token(found.start(first), found.group(first)));
            }
            if (!parts.isEmpty()) {
                return parts;
            }
        }
        return List.of(new Token(0, text));
    }

    private boolean isSame(String expected, String actual) {
        if (expected.equals(actual)) {
            return true;
        }
        if (tolerance != null && isNumber(expected) && isNumber(actual)) {
            return allows(Double.parseDouble(expected), Double.parseDouble(actual));
        }
        return ignoreCase && expected.toLowerCase(Locale.ROOT).equals(actual.toLowerCase(Locale.ROOT));
    }

    private static boolean isNumber(String token) {
        return token.matches(NUMBER) && Double.isFinite(Double.parseDouble(token));
    }

    /**
     * Every expected line has to end some line of the output, in order. A prompt or a label may stand
     * before it. The waits are the places in the output at which the program asked for input.
     */
    static Difference missingLine(String expected, String output, Set<Integer> waits) {
        String actual = KitText.withFinalNewline(output);
        int found = 0;
        int searched = 0;
        for (String bare : KitText.linesOf(expected)) {
            String line = bare + "\n";
            int start = actual.indexOf(line, searched);
            while (start >= 0 && !waits.contains(start)) {
                int lineStart = Math.max(searched, actual.lastIndexOf('\n', start - 1) + 1);
                if (!runsInto(actual.substring(lineStart, start), line)) {
                    break;
                }
                start = actual.indexOf(line, start + line.length());
            }
            if (start < 0) {
                Difference inside = EXACT.firstDifference(line, actual.substring(searched));
                return new Difference(found + inside.expected, searched + inside.actual);
            }
            found += line.length();
            searched = start + line.length();
        }
        return null;
    }

    /** Whether what stands before an answer on its line changes it, as in "25" and "not prime". */
    private static boolean runsInto(String before, String answer) {
        if (Character.isAlphabetic(answer.codePointAt(0))) {
            return Pattern.compile("(?U)[\\p{L}\\d]\\s*\\z").matcher(before).find();
        }
        return "-0123456789".indexOf(answer.charAt(0)) >= 0
                && Pattern.compile("(?U)(?:[-\\x{2212}]|\\d[.,]?\\s*|(?:^|\\s)\\.)\\z").matcher(before).find();
    }
}
