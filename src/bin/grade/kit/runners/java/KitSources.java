package selfcheck;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Finds the student's file for an exercise, and the files that go with it. */
final class KitSources {
    private static final List<String> SKIPPED_FOLDERS = List.of("self-check-files", "__MACOSX", "node_modules");
    private static final Pattern BACKUP = Pattern.compile("(?i)(^|/)(old|backup|bak|bin|out)/");
    private static final String LAUNCHER_MARK = "// Answer Key self-check";
    private static final long MOST_FILE_BYTES = 1 << 20;

    final List<KitSource> provided = new ArrayList<>();

    /** The student's other files, by their paths. */
    final Map<String, File> data = new TreeMap<>();

    /** The likeliest to be meant come first. */
    private final List<KitSource> own = new ArrayList<>();

    private final KitJson settings;

    KitSources(KitData kit, File folder) throws IOException {
        settings = kit.settings();
        for (Map.Entry<String, byte[]> file : kit.read(settings.get("provided")).entrySet()) {
            if (file.getKey().endsWith(".java")) {
                provided.add(new KitSource(file.getKey(), KitText.decodeFile(file.getValue())));
            }
        }
        addFolder(folder, "");
        for (KitSource given : provided) {
            own.removeIf(source -> source.properName().equalsIgnoreCase(given.properName()));
        }
        own.sort(Comparator.comparing((KitSource source) -> BACKUP.matcher(source.path).find())
                .thenComparing(source -> !source.path.endsWith(source.properName()))
                .thenComparing(source -> source.path.split("/").length)
                .thenComparing(source -> source.path));
    }

    private void addFolder(File folder, String prefix) throws IOException {
        for (File file : KitData.childrenOf(folder)) {
            String name = file.getName();
            if (name.startsWith(".") || SKIPPED_FOLDERS.contains(name)) {
                continue;
            }
            // Some editors add ".txt" to any name.
            if (file.isFile() && name.matches("(?i).*\\.java(\\.txt)*") && file.length() <= MOST_FILE_BYTES) {
                String text = KitText.decodeFile(Files.readAllBytes(file.toPath()));
                if (!text.startsWith(LAUNCHER_MARK)) {
                    own.add(new KitSource(prefix + name, text));
                }
            } else if (file.isFile() && !name.endsWith(".class")) {
                data.put(prefix + name, file);
            }
            addFolder(file, prefix + name + "/");
        }
    }

    private static List<KitSource> those(List<KitSource> sources, Predicate<KitSource> test) {
        return sources.stream().filter(test).toList();
    }

    /** Those that pass a test, if any does. */
    private static List<KitSource> prefer(List<KitSource> sources, Predicate<KitSource> test) {
        List<KitSource> passing = those(sources, test);
        return passing.isEmpty() ? sources : passing;
    }

    /** The files that could be meant for an exercise, with the likeliest first. */
    List<KitSource> candidates(KitJson exercise) {
        if (!exercise.get("languages").has("java")) {
            return List.of();
        }
        String wanted = exercise.text("file");
        KitJson library = exercise.get("library");
        for (String name : List.of(wanted, library.text("name"))) {
            List<KitSource> named = those(own, source -> source.isNamed(name));
            if (!named.isEmpty()) {
                return prefer(named, source -> source.classes.contains(name));
            }
        }
        List<KitSource> free = those(own, source -> settings.texts("wanted_files").stream().noneMatch(source::isNamed));
        Predicate<KitSource> isNeeded = source -> library.texts("needs").stream().anyMatch(source::defines);
        if (!settings.is("has_one_exercise")) {
            return those(free, isNeeded);
        }
        if (library.exists()) {
            return prefer(prefer(free, isNeeded), source -> !source.isTest());
        }
        List<KitSource> programs = prefer(free, KitSource::hasMain);
        programs = prefer(programs, source -> source.isNamed(exercise.text("name")));
        return prefer(programs, source -> own.stream().noneMatch(other -> other.uses(source)));
    }

    /** The file to run: the exercise's own, unless that is only a helper of another. */
    KitSource programFor(KitSource helper) {
        List<KitSource> users = those(own, source -> source.hasMain() && source.uses(helper) && !source.isTest());
        users = those(users, source -> settings.texts("wanted_files").stream().noneMatch(source::isNamed));
        return helper.hasMain() || users.isEmpty() ? helper : users.get(0);
    }

    /** Some files, those with any of the named classes, and all that these use. None stays in a package. */
    List<KitSource> withReferences(List<KitSource> roots, List<String> named) {
        List<KitSource> others = new ArrayList<>(own);
        others.sort(Comparator.comparing(source -> !source.folder().equals(roots.get(0).folder())));
        others.addAll(0, provided);
        List<KitSource> found = new ArrayList<>(roots.stream().distinct().toList());
        for (int searched = 0; searched < found.size(); searched++) {
            for (KitSource other : others) {
                boolean isWanted = found.get(searched).uses(other) || other.classes.stream().anyMatch(named::contains);
                if (isWanted && found.stream().noneMatch(known -> clash(known, other))) {
                    found.add(other);
                }
            }
        }
        for (KitSource other : List.copyOf(found)) {
            found.replaceAll(source -> source.withoutStaticImportsFrom(other));
        }
        // A longer name goes first, since "hw2" is also the start of "hw2.util".
        List<String> packages = others.stream()
                .map(KitSource::packageName)
                .filter(name -> !name.isEmpty())
                .distinct()
                .sorted(Comparator.reverseOrder())
                .toList();
        List<String> classes = found.stream().flatMap(source -> source.classes.stream()).map(Pattern::quote).toList();
        for (String name : packages) {
            String quoted = Pattern.quote(name);
            String uses = "\\bpackage\\s+" + quoted + "\\s*;|\\bimport\\s+" + quoted + "\\.[\\w*]+\\s*;"
                    + "|(?<![\\w.])" + quoted + "\\.(?=(" + String.join("|", classes) + ")\\b)";
            found.replaceAll(source -> source.replacing(uses, ""));
        }
        return found;
    }

    private static boolean clash(KitSource one, KitSource other) {
        return one == other || one.classes.stream().anyMatch(other.classes::contains);
    }
}
