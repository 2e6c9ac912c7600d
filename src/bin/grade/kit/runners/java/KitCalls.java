package selfcheck;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Finds the first statement of a case whose result is not the expected one. */
final class KitCalls {
    private static final KitJson NULL = KitJson.parse("{\"word\": \"null\"}");

    private KitCalls() {}

    /** One statement, from the few lines of JSON that the harness prints for it. */
    private static final class Step {
        private KitJson call = KitJson.ABSENT;
        private String printed = "";

        /** The record that says how it ended, if there is one. */
        private KitJson outcome = KitJson.ABSENT;

        String code() {
            return "`" + KitWords.clip(call.text("call").replace('\n', ' ')) + "`";
        }
    }

    private static List<Step> stepsOf(String output) {
        List<Step> steps = new ArrayList<>();
        Step step = new Step();
        for (String line : KitText.linesOf(output)) {
            KitJson record;
            try {
                record = KitJson.parse(line);
            } catch (IllegalArgumentException cutOffByALimit) {
                continue;
            }
            if (record.has("call")) {
                step = new Step();
                step.call = record;
                steps.add(step);
            } else if (record.has("printed")) {
                step.printed += record.text("printed").replace(System.lineSeparator(), "\n");
            } else {
                step.outcome = record;
            }
        }
        return steps;
    }

    static List<String> failure(List<KitJson> expected, KitRun run) {
        List<Step> actual = stepsOf(run.output());
        if (actual.isEmpty()) {
            return run.isClean() && expected.isEmpty() ? List.of() : run.ending();
        }
        Step last = actual.get(actual.size() - 1);
        boolean wasCutShort = !last.outcome.has("exited") && (!run.isClean() || actual.size() < expected.size());
        int finished = wasCutShort && !last.outcome.exists() ? actual.size() - 1 : actual.size();
        for (int index = 0; index < Math.min(expected.size(), finished); index++) {
            KitJson wanted = expected.get(index);
            Step given = actual.get(index);
            List<String> ending = inEnding(wanted, given.outcome);
            for (List<String> lines : List.of(ending, inValue(wanted, given), inPrinting(wanted, given))) {
                if (!lines.isEmpty()) {
                    return KitWords.after(given.code() + " ", lines);
                }
            }
        }
        return wasCutShort ? KitWords.after("at " + last.code() + ", ", run.ending()) : List.of();
    }

    private static List<String> inEnding(KitJson expected, KitJson actual) {
        String wanted = expected.text("raised");
        if (actual.has("raised")) {
            if (wanted.equals(actual.text("raised")) || actual.texts("bases").contains(wanted)) {
                return List.of();
            }
            String instead = wanted.isEmpty() ? "" : ", but it should throw " + wanted;
            return KitWords.failure(
                    "throws " + actual.text("raised") + instead + ".",
                    KitWords.block("Java says:", KitRun.ownPartOf(actual.text("trace"))));
        }
        if (!wanted.isEmpty()) {
            return List.of("should throw " + wanted + ", but it does not.");
        }
        if (expected.get("exited").equals(actual.get("exited"))) {
            return List.of();
        }
        if (expected.has("exited")) {
            return List.of("should end the program with the status " + expected.whole("exited") + ".");
        }
        return List.of("ends the program, but it should not.");
    }

    private static List<String> inValue(KitJson expected, Step actual) {
        boolean hasReturned = actual.outcome.has("returned");
        KitJson value = hasReturned ? actual.outcome.get("returned") : NULL;
        boolean hasValue = !value.text("word").equals("null");
        String shown = hasReturned ? KitWords.clip(value.text("shown")) : "nothing";
        if (hasValue && expected.is("prints_its_answer") && actual.printed.isEmpty()) {
            return List.of("returns " + shown + ", but it should print its answer.");
        }
        if (KitValues.fits(expected.get("value"), value)) {
            return List.of();
        }
        List<String> lines = new ArrayList<>(List.of(
                "gives the wrong value.", "Expected: " + KitWords.clip(expected.text("shown")), "Yours:    " + shown));
        if (!hasValue) {
            lines.addAll(KitWords.block("It prints this, but printing is not returning:", actual.printed));
        } else if (expected.is("has_objects")) {
            lines.add("If yours only stores the same things in another way, it may be right too.");
        }
        return lines;
    }

    private static List<String> inPrinting(KitJson expected, Step actual) {
        KitMatch.Difference found = KitMatch.difference(expected.get("printed"), actual.printed, Set.of());
        if (found == null) {
            return List.of();
        }
        if (found.expected().isEmpty()) {
            return KitWords.failure("should print nothing.", KitWords.block("It prints:", actual.printed));
        }
        return KitWords.after("does not print the right text: ", KitWords.difference("its text", found));
    }
}
