package selfcheck;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Judges one run: first what it printed, then how it ended, and then the files that it left. */
final class KitVerdict {
    private KitVerdict() {}

    /** What is wrong, which is nothing for a run that passes. */
    static List<String> ofRun(KitJson trial, boolean judgesEnding, KitRun run) {
        if (trial.has("statements")) {
            return KitCalls.failure(trial.list("statements"), run);
        }
        KitJson expected = trial.get("output");
        boolean endedBadly = run.hasCrashed() || trial.whole("status") == 0;
        if (!judgesEnding && endedBadly && KitMatch.difference(expected, run.orderlyOutput(), run.waits()) == null) {
            return List.of();
        }
        KitMatch.Difference found = KitMatch.difference(expected, run.output(), run.waits());
        if (run.hasCrashed()) {
            return judgesEnding || found != null ? run.ending() : List.of();
        }
        List<String> lines = new ArrayList<>();
        if (found != null) {
            lines.addAll(KitWords.difference("the output", found));
            lines.addAll(KitWords.block("It also says:", run.status() == 0 ? "" : run.errors()));
        } else if (judgesEnding && run.status() != trial.whole("status")) {
            lines.addAll(run.ending());
            lines.add("It should end with the exit status " + trial.whole("status") + ".");
        }
        return lines;
    }

    static List<String> ofFiles(KitData kit, KitJson trial, Path folder) throws IOException {
        for (KitJson wanted : trial.list("written")) {
            String what = "the file " + wanted.text("path");
            Path path = folder.resolve(wanted.text("path"));
            if (!Files.isRegularFile(path)) {
                return List.of(what + " is not there when your program ends.");
            }
            if (Files.mismatch(path, kit.folder().resolve(wanted.text("stored"))) < 0) {
                continue;
            }
            if (!wanted.has("text")) {
                return List.of(what + " does not have the right bytes.");
            }
            String given = KitText.decodeFile(Files.readAllBytes(path));
            KitMatch.Difference found = KitMatch.difference(wanted.get("text"), given, Set.of());
            if (found != null) {
                return KitWords.difference(what, found);
            }
        }
        return List.of();
    }
}
