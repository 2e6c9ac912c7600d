package selfcheck;

import java.util.ArrayList;
import java.util.List;

/** Finds the first statement of a case whose result is not the expected one. */
record KitCalls(KitCompare compare) {
    /** One statement, from the few lines of JSON that the harness prints for it. */
    private static final class Step {
        private KitJson call = KitJson.ABSENT;
        private String printed = "";

        /** The record that says how it ended, if there is one. */
        private KitJson outcome = KitJson.ABSENT;

        String code() {
            return "`" + KitWords.clip(call.text("call").replace('\n', ' ')) + "`";
        }

        boolean hasValue() {
            return outcome.has("returned") && !outcome.get("returned").text("word").equals("null");
        }

        String shown() {
            return outcome.has("returned") ? KitWords.clip(outcome.get("returned").text("shown")) : "nothing";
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

    List<String> failure(String records, KitRun run) {
        List<Step> expected = stepsOf(records);
        List<Step> actual = stepsOf(run.output());
        if (actual.isEmpty()) {
            return run.isClean() && expected.isEmpty() ? List.of() : run.ending();
        }
        Step last = actual.get(actual.size() - 1);
        boolean wasCutShort = !last.outcome.has("exited") && (!run.isClean() || actual.size() < expected.size());
        int finished = wasCutShort && !last.outcome.exists() ? actual.size() - 1 : actual.size();
        for (int index = 0; index < Math.min(expected.size(), finished); index++) {
            Step wanted = expected.get(index);
            Step given = actual.get(index);
            List<String> ending = inEnding(wanted.outcome, given.outcome);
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

    private List<String> inValue(Step expected, Step actual) {
        List<String> wrong = new ArrayList<>(
                List.of("gives the wrong value.", "Expected: " + expected.shown(), "Yours:    " + actual.shown()));
        if (expected.hasValue() && actual.hasValue()) {
            KitValues.Likeness likeness =
                    new KitValues(compare).ofValues(expected.outcome.get("returned"), actual.outcome.get("returned"));
            if (likeness == KitValues.Likeness.UNSURE) {
                wrong.add("Yours may be right too. The grader will ask your instructor to look.");
            }
            return likeness == KitValues.Likeness.SAME ? List.of() : wrong;
        }
        if (expected.hasValue()) {
            wrong.addAll(KitWords.block("It prints this, but printing is not returning:", actual.printed));
            return wrong;
        }
        if (actual.hasValue() && actual.printed.isEmpty() && !expected.printed.isEmpty()) {
            return List.of("returns " + actual.shown() + ", but it should print its answer.");
        }
        // Where a void method is expected, a caller has no use for what another returns.
        return actual.hasValue() && expected.outcome.has("returned") ? wrong : List.of();
    }

    private List<String> inPrinting(Step expected, Step actual) {
        KitCompare.Difference at = compare.difference(expected.printed, actual.printed);
        if (at == null) {
            return List.of();
        }
        if (!expected.printed.isEmpty()) {
            return KitWords.after(
                    "does not print the right text: ",
                    KitWords.difference("its text", expected.printed, actual.printed, at));
        }
        // Extra printing is harmless, unless printing is the method's only way to answer.
        boolean endsWell = !expected.outcome.has("raised") && !expected.outcome.has("exited");
        if (expected.call.is("may_print") && !expected.hasValue() && endsWell) {
            return KitWords.failure("should print nothing.", KitWords.block("It prints:", actual.printed));
        }
        return List.of();
    }
}
