package selfcheck;

import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Checks each exercise, and tells the student how it went. */
public final class KitMain {
    private static final int MOST_FAILURES_SHOWN = 3;

    private final KitData kit;

    /** The cases to run and to show whole, or else empty for all. */
    private final List<String> names;

    private KitMain(KitData kit, List<String> names) {
        this.kit = kit;
        this.names = names;
    }

    /** Checks the files in {@code here}, and ends the JVM. */
    public static void run(Path here, Path kitFolder, Path scratch, String[] names) throws InterruptedException {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
            KitData.remove(scratch.toFile());
        }));
        boolean passes = false;
        try {
            passes = new KitMain(KitData.open(kitFolder, scratch), List.of(names)).checkAll(here);
        } catch (IOException | InvalidPathException error) {
            say("", "The check could not go on: " + error);
        }
        System.exit(passes ? 0 : 1);
    }

    private static void say(String... lines) {
        for (String line : lines) {
            System.out.println(KitText.visible(line));
        }
    }

    private static void sayFailure(String opening, List<String> lines) {
        say(opening + lines.get(0));
        for (String line : lines.subList(1, lines.size())) {
            say("  " + line);
        }
    }

    private boolean checkAll(Path here) throws IOException, InterruptedException {
        KitJson settings = kit.settings();
        List<String> known = new ArrayList<>();
        for (KitJson exercise : settings.list("exercises")) {
            known.addAll(exercise.texts("cases"));
        }
        for (String name : names) {
            if (!known.contains(name)) {
                say("There is no case \"" + name + "\". The cases are: " + String.join(", ", known));
                return false;
            }
        }
        say("Self-check for " + settings.text("title"));
        KitSources sources = new KitSources(kit, here.toFile());
        int passed = 0;
        int total = 0;
        for (KitJson exercise : settings.list("exercises")) {
            List<String> chosen = new ArrayList<>(exercise.texts("cases"));
            chosen.retainAll(names.isEmpty() ? known : names);
            if (!chosen.isEmpty()) {
                say("", "== " + exercise.text("name") + " ==");
                int count = checkExercise(exercise, sources, chosen);
                say(exercise.text("name") + ": " + count + " of " + chosen.size() + " cases passed.");
                passed += count;
                total += chosen.size();
            }
        }
        say("", "This is not your grade. It does not check:");
        for (String line : settings.texts("left_out")) {
            say("  - " + line);
        }
        if (passed == total) {
            say("", names.isEmpty() ? "Every case in this check passes." : "The cases that you named pass.");
            return true;
        }
        say("", "Not yet: " + passed + " of " + total + " cases pass. Start with the first problem above.");
        say("To see all of one case, run: " + settings.get("commands").text("java") + " NAME");
        return false;
    }

    /** Gives how many cases pass. */
    private int checkExercise(KitJson exercise, KitSources sources, List<String> chosen)
            throws IOException, InterruptedException {
        List<KitSource> found = sources.candidates(exercise);
        if (found.isEmpty()) {
            String name = exercise.text("file").isEmpty() ? "" : " named " + exercise.text("file");
            say("No Java program" + name + " was found in this folder, or below it.");
            say("Unpack the check in the folder that holds your files.");
            if (!exercise.get("languages").keys().equals(List.of("java"))) {
                say("If you wrote it in another language, run: " + kit.settings().get("commands").text("python"));
            }
            return 0;
        }
        say("Checking " + found.get(0).path);
        if (found.size() > 1) {
            List<String> others = found.stream().skip(1).map(source -> source.path).toList();
            say("It could also be " + KitWords.names(others) + ". Hand in only the one that you mean.");
        }
        KitBuild build = new KitBuild(kit, exercise, sources, found.get(0));
        if (!build.main.failure().isEmpty()) {
            sayFailure("No case was run: ", build.main.failure());
            return 0;
        }
        return runCases(exercise, new KitExercise(kit, exercise, build), chosen);
    }

    /** Gives how many pass under every check that takes them. */
    private int runCases(KitJson exercise, KitExercise examiner, List<String> chosen)
            throws IOException, InterruptedException {
        boolean isWhole = !names.isEmpty();
        List<String> failed = new ArrayList<>();
        List<String> notShown = new ArrayList<>();
        List<String> notRun = new ArrayList<>();
        // The other cases of a check are likely to fail for the same reason as its first.
        Set<Integer> checksShown = new HashSet<>();
        List<KitJson> trials = exercise.list("trials");
        for (int index = 0; index < trials.size(); index++) {
            KitJson trial = trials.get(index);
            String name = trial.text("case");
            if (!chosen.contains(name) || failed.contains(name) || notRun.contains(name)) {
                continue;
            }
            if (!isWhole && !examiner.isWorthRunning(index, trial)) {
                notRun.add(name);
            } else if (!examiner.failure(index).isEmpty()) {
                failed.add(name);
                int check = trial.whole("check");
                if (isWhole || (checksShown.size() < MOST_FAILURES_SHOWN && checksShown.add(check))) {
                    show(trial, examiner.failure(index), isWhole);
                } else {
                    notShown.add(name);
                }
            }
        }
        if (!failed.isEmpty()) {
            say("");
        }
        if (!notShown.isEmpty()) {
            say("These also fail: " + KitWords.names(notShown));
        }
        if (!notRun.isEmpty()) {
            say("These wait until that is fixed: " + KitWords.names(notRun));
        }
        if (!failed.isEmpty() && exercise.has("depends_on")) {
            say("This uses your " + exercise.text("depends_on") + ", so make that pass first.");
        }
        return chosen.size() - failed.size() - notRun.size();
    }

    private static void show(KitJson trial, List<String> failure, boolean isWhole) {
        List<String> lines = new ArrayList<>(failure);
        for (KitJson titled : trial.list("given")) {
            lines.addAll(KitWords.block(titled.list().get(0).text(), titled.list().get(1).text(), isWhole));
        }
        if (isWhole) {
            lines.addAll(KitWords.block("The expected output:", KitMatch.textOf(trial.get("output")), true));
        }
        say("");
        sayFailure(trial.text("heading") + ": ", lines);
    }
}
