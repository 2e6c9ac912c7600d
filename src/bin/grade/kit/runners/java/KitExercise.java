package selfcheck;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Runs an exercise's cases on one program. A trial is one case under one check. */
final class KitExercise {
    /** After this many, a student would only be waiting. */
    private static final int MOST_HANGS = 2;

    private final KitData kit;
    private final KitJson exercise;
    private final KitBuild build;
    private final Map<Integer, List<String>> failures = new HashMap<>();
    private final Set<Integer> underWay = new HashSet<>();

    /** Several checks may look at one run, which is known by its case, its command and its input. */
    private final Map<List<Object>, Finished> runs = new HashMap<>();

    /** The folders of the failed runs that hung. */
    private final Set<Path> hangs = new HashSet<>();

    private record Finished(KitRun run, Path folder) {}

    KitExercise(KitData kit, KitJson exercise, KitBuild build) {
        this.kit = kit;
        this.exercise = exercise;
        this.build = build;
    }

    /** Whether a trial can say anything, given what else is broken. */
    boolean isWorthRunning(int index, KitJson trial) throws IOException, InterruptedException {
        boolean isKnownToFail = !failures.getOrDefault(index, List.of()).isEmpty();
        return isKnownToFail || (hangs.size() < MOST_HANGS && isMet(trial.list("needs")));
    }

    private boolean isMet(List<KitJson> needs) throws IOException, InterruptedException {
        for (KitJson need : needs) {
            // A view may need the very check that it serves. While that is tried, it counts as broken.
            int index = (int) need.number();
            if (underWay.contains(index) || !failure(index).isEmpty()) {
                return false;
            }
        }
        return true;
    }

    /** What is wrong in a trial, which is nothing if it passes. */
    List<String> failure(int index) throws IOException, InterruptedException {
        if (!failures.containsKey(index)) {
            underWay.add(index);
            failures.put(index, tryViews(exercise.list("trials").get(index)));
            underWay.remove(index);
        }
        return failures.get(index);
    }

    /** A later view is believed only when the earlier one is itself broken. */
    private List<String> tryViews(KitJson trial) throws IOException, InterruptedException {
        List<KitJson> views = new ArrayList<>(trial.list("views"));
        while (true) {
            KitJson view = views.remove(0);
            KitBuild.Program program = build.program(trial, view.texts("driver"));
            if (!program.failure().isEmpty()) {
                return program.failure();
            }
            List<KitJson> ways = trial.list("ways");
            Finished finished = run(trial, program, ways.get(0));
            List<String> lines = judge(trial, view, finished);
            for (KitJson way : ways.subList(1, ways.size())) {
                if (!lines.isEmpty() && judge(trial, view, run(trial, program, way)).isEmpty()) {
                    return List.of();
                }
            }
            if (finished.run.stop() == KitRun.Stop.HANG) {
                hangs.add(finished.folder);
            }
            boolean isDecided = lines.isEmpty() || views.isEmpty() || finished.run.stop() == KitRun.Stop.HANG;
            if (isDecided || (view.has("needs") && isMet(view.list("needs")))) {
                return lines;
            }
        }
    }

    private List<String> judge(KitJson trial, KitJson view, Finished finished) throws IOException {
        List<String> lines = KitVerdict.ofRun(trial, view.is("judges_ending"), finished.run);
        return lines.isEmpty() ? KitVerdict.ofFiles(kit, trial, finished.folder) : lines;
    }

    private Finished run(KitJson trial, KitBuild.Program program, KitJson way)
            throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(program.command());
        command.addAll(trial.texts("arguments"));
        List<Object> key = List.of(trial.text("case"), command, way.text("typed"));
        if (!runs.containsKey(key)) {
            Map<String, byte[]> files = KitFiles.addWhereFree(kit.read(trial.get("files")), build.ownFiles);
            // A program that an IDE starts in a folder of its own finds its data in the one above.
            Path folder = KitData.newFolder(files, kit.newFolder(build.ownFiles));
            KitRun run = KitRun.of(kit, program.classes(), command, folder, way.text("typed"), trial.get("allowance"));
            runs.put(key, new Finished(run, folder));
        }
        return runs.get(key);
    }
}
