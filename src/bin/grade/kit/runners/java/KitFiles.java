package selfcheck;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** The student's own data files, each at every path by which the program may ask for it. */
final class KitFiles {
    private static final long MOST_BYTES = 16 << 20;

    private record Wish(boolean isOffTheWay, int depth, String place, File file) {}

    private KitFiles() {}

    /** Nobody knows in which folder its author starts it. The nearest file gets each path. */
    static Map<String, byte[]> of(Map<String, File> data, List<KitSource> used, KitJson exercise) throws IOException {
        StringBuilder text = new StringBuilder();
        used.forEach(source -> text.append(source.text));
        String code = lower(text.toString());
        List<Wish> wishes = new ArrayList<>();
        for (Map.Entry<String, File> file : data.entrySet()) {
            List<String> parts = List.of(file.getKey().split("/"));
            if (!mayName(code, file.getValue()) || isOfCases(file.getValue().getName(), exercise)) {
                continue;
            }
            for (int depth = parts.size() - 1; depth >= 0; depth--) {
                String place = String.join("/", parts.subList(depth, parts.size()));
                String start = file.getKey().substring(0, file.getKey().length() - place.length());
                wishes.add(new Wish(!used.get(0).path.startsWith(start), -depth, place, file.getValue()));
                if (depth > 0 && !code.contains(lower(parts.get(depth - 1)))) {
                    break;
                }
            }
        }
        wishes.sort(Comparator.comparing(Wish::isOffTheWay).thenComparing(Wish::depth));
        Map<String, byte[]> files = new LinkedHashMap<>();
        long room = MOST_BYTES;
        for (Wish wish : wishes) {
            if (wish.file.length() <= room && isFree(wish.place, files)) {
                files.put(wish.place, Files.readAllBytes(wish.file.toPath()));
                room -= wish.file.length();
            }
        }
        return files;
    }

    static Map<String, byte[]> addWhereFree(Map<String, byte[]> files, Map<String, byte[]> more) {
        Map<String, byte[]> all = new LinkedHashMap<>(more);
        all.keySet().removeIf(path -> !isFree(path, files));
        all.putAll(files);
        return all;
    }

    private static boolean isFree(String path, Map<String, byte[]> files) {
        String own = lower(path + "/");
        return files.keySet().stream()
                .map(other -> lower(other + "/"))
                .noneMatch(other -> own.startsWith(other) || other.startsWith(own));
    }

    /** A name is often put together, or found in a folder. */
    private static boolean mayName(String code, File file) {
        String[] name = lower(file.getName()).split("\\.", 2);
        String folder = lower(file.getAbsoluteFile().getParentFile().getName());
        String pattern = "[\"/\\\\](" + Pattern.quote(name[0]) + "|" + Pattern.quote(folder) + ")[\"/\\\\]";
        if (name.length > 1) {
            pattern += "|\\." + Pattern.quote(name[1]) + "\"";
        }
        return Pattern.compile(pattern).matcher(code).find();
    }

    /** A file that a case gives, speaks of or wants written is left from a run of the student's. */
    private static boolean isOfCases(String name, KitJson exercise) {
        List<String> texts = new ArrayList<>();
        for (KitJson trial : exercise.list("trials")) {
            trial.list("given").forEach(titled -> texts.add(titled.list().get(1).text()));
            trial.list("written").forEach(file -> texts.add(file.text("path")));
        }
        Pattern word = Pattern.compile("(?i)(?<!\\w)" + Pattern.quote(name) + "(?!\\w)");
        return word.matcher(String.join("\n", texts)).find();
    }

    private static String lower(String text) {
        return text.toLowerCase(Locale.ROOT);
    }
}
