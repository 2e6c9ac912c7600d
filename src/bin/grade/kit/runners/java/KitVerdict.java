package selfcheck;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Judges one run: first what it printed, then how it ended, and then the files that it left. */
record KitVerdict(String expect, KitCompare compare) {
    /** What is wrong, which is nothing for a run that passes. */
    List<String> ofRun(KitJson trial, boolean ignoreEnding, KitRun run) {
        String expected = trial.text("output");
        if (trial.is("has_records")) {
            return new KitCalls(compare).failure(expected, run);
        }
        boolean judgesEnding = expect.equals("clean-end") || (expect.equals("output") && !ignoreEnding);
        List<String> lines = new ArrayList<>(ofOutput(expected, run.output(), run));
        boolean endedBadly = run.hasCrashed() || trial.whole("status") == 0;
        if (!judgesEnding && endedBadly && ofOutput(expected, run.orderlyOutput(), run).isEmpty()) {
            return List.of();
        }
        if (run.hasCrashed()) {
            return judgesEnding || !lines.isEmpty() ? run.ending() : List.of();
        }
        if (!lines.isEmpty() && run.status() != 0) {
            lines.addAll(KitWords.block("It also says:", run.errors()));
        } else if (lines.isEmpty() && judgesEnding && run.status() != trial.whole("status")) {
            lines.addAll(run.ending());
            lines.add("It should end with the exit status " + trial.whole("status") + ".");
        }
        return lines;
    }

    private List<String> ofOutput(String expected, String actual, KitRun run) {
        return KitWords.difference("the output", expected, actual, switch (expect) {
            case "output" -> compare.difference(expected, actual);
            case "each-line" -> KitCompare.missingLine(expected, actual, run.waits());
            case "nothing-else" -> KitCompare.EXACT.difference(expected, actual);
            default -> null;
        });
    }

    List<String> ofFiles(Map<String, byte[]> files, Path folder) throws IOException {
        for (Map.Entry<String, byte[]> wanted : files.entrySet()) {
            String what = "the file " + wanted.getKey();
            Path path = folder.resolve(wanted.getKey());
            if (!Files.isRegularFile(path)) {
                return List.of(what + " is not there when your program ends.");
            }
            byte[] given = Files.readAllBytes(path);
            if (Arrays.equals(given, wanted.getValue())) {
                continue;
            }
            // Text has no zero bytes.
            if (new String(wanted.getValue(), StandardCharsets.ISO_8859_1).contains("\0")) {
                return List.of(what + " does not have the right bytes.");
            }
            String expected = KitText.decodeFile(wanted.getValue());
            String actual = KitText.decodeFile(given);
            // Patterns pick answers out of a dialogue, and would hide most of a file.
            KitCompare.Difference at = compare.withoutOnly().difference(expected, actual);
            if (at != null) {
                return KitWords.difference(what, expected, actual, at);
            }
        }
        return List.of();
    }
}
