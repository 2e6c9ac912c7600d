package selfcheck;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** One Java file, and the little that has to be known about it before it is compiled. */
final class KitSource {
    private static final String COPY_MARK = "(?i)(\\s*\\(\\d+\\)|[ -]\\d+|[ _-]+copy)+$";
    private static final Pattern COMMENT_OR_STRING = Pattern.compile(
            "//[^\n]*|/\\*(?s:.*?)\\*/|\"\"\"(?s:.*?)\"\"\"|\"(?:\\\\.|[^\"\\\\\n]++)*+\"|'(?:\\\\.|[^'\\\\\n])'");
    private static final Pattern STRUCTURE = Pattern.compile("(?U)[{}]|\\bvoid\\s+main\\s*\\("
            + "|(\\bpublic\\s+(?:\\w+\\s+)*?)?(?<![.\\w])(?:class|interface|enum|record)\\s+([\\w$]+)");

    final String path;
    final String text;
    final List<String> classes = new ArrayList<>();
    final List<String> classesWithMain = new ArrayList<>();
    final Set<String> words;

    /** The text with spaces in place of its comments and strings. */
    private final String code;

    private String publicClass;

    KitSource(String path, String text) {
        this.path = path;
        this.text = text;
        code = COMMENT_OR_STRING.matcher(text).replaceAll(found -> " ".repeat(found.group().length()));
        words = wordsOf(code);
        int depth = 0;
        for (Matcher found = STRUCTURE.matcher(code); found.find(); ) {
            if (found.group().equals("{")) {
                depth++;
            } else if (found.group().equals("}")) {
                depth--;
            } else if (found.group(2) == null) {
                // A main outside every class belongs to one that has the name of the file.
                classesWithMain.add(depth == 0 || classes.isEmpty() ? safeStem() : classes.get(classes.size() - 1));
            } else if (depth == 0) {
                classes.add(found.group(2));
                if (found.group(1) != null && publicClass == null) {
                    publicClass = found.group(2);
                }
            }
        }
    }

    private static Set<String> wordsOf(String text) {
        Matcher found = Pattern.compile("(?U)[\\w$]+").matcher(text);
        return found.results().map(MatchResult::group).collect(Collectors.toSet());
    }

    /** A name without case or punctuation, so that game_of_15 is GameOf15. */
    static String key(String name) {
        return name.replaceAll("[^\\p{L}\\p{N}]", "").toLowerCase(Locale.ROOT);
    }

    String folder() {
        return path.substring(0, path.lastIndexOf('/') + 1);
    }

    private String stem() {
        return path.substring(folder().length()).split("\\.", 2)[0];
    }

    private String safeStem() {
        return stem().replaceAll(COPY_MARK, "").replaceAll("(?U)\\W|^\\d", "_");
    }

    /** The name that javac wants for it. */
    String properName() {
        return (publicClass == null ? safeStem() : publicClass) + ".java";
    }

    boolean isNamed(String name) {
        List<String> names = new ArrayList<>(classes);
        names.addAll(List.of(stem(), stem().replaceAll(COPY_MARK, "")));
        return !name.isEmpty() && names.stream().anyMatch(own -> key(own).equals(key(name)));
    }

    boolean isTest() {
        return stem().matches("[Tt]est.*|.*(_t|T)est(s|er)?");
    }

    boolean hasMain() {
        return !classesWithMain.isEmpty();
    }

    /** Whether it has a class or a method of this name. */
    boolean defines(String name) {
        String quoted = Pattern.quote(name);
        String type = "\\b(class|interface|enum|record)\\s+" + quoted + "\\b";
        return Pattern.compile(type + "|\\b" + quoted + "\\s*\\([^;{}()]*\\)[^;{}()]*\\{").matcher(code).find();
    }

    boolean uses(KitSource other) {
        return other.classes.stream().anyMatch(name -> words.contains(name) && !classes.contains(name));
    }

    /** The class that an exercise names, if it has a main or no class has. Otherwise the first that has. */
    String classToRun(String wanted) {
        for (String name : hasMain() ? classesWithMain : classes) {
            if (key(name).equals(key(wanted))) {
                return name;
            }
        }
        if (hasMain()) {
            return classesWithMain.get(0);
        }
        return classes.isEmpty() ? safeStem() : classes.get(0);
    }

    /** Empty when it is in no package. */
    String packageName() {
        Matcher found = Pattern.compile("\\bpackage\\s+([^;\\s]+)\\s*;").matcher(code);
        return found.find() ? found.group(1) : "";
    }

    /**
     * The same file with each member that it imports from another named in full. Packages are taken
     * out, and Java imports nothing from a class that has none.
     */
    KitSource withoutStaticImportsFrom(KitSource other) {
        KitSource changed = this;
        for (String owner : other.classes) {
            String statement = "\\bimport\\s+static\\s+[\\w.]+\\." + Pattern.quote(owner) + "\\.(\\w+|\\*)\\s*;";
            List<String> members = new ArrayList<>();
            for (MatchResult found : Pattern.compile(statement).matcher(code).results().toList()) {
                members.addAll(found.group(1).equals("*") ? other.staticMembers() : List.of(found.group(1)));
            }
            changed = changed.replacing(statement, "");
            for (String member : members) {
                if (!declares(member)) {
                    changed = changed.replacing("(?<![\\w.])" + member + "\\b", owner + "." + member);
                }
            }
        }
        return changed;
    }

    private List<String> staticMembers() {
        Matcher found = Pattern.compile("\\bstatic\\b[^;=({]*?\\b(\\w+)\\s*[;=({]").matcher(code);
        return found.results().map(member -> member.group(1)).toList();
    }

    /** Whether the name follows a type anywhere, and so may be something of this file's own. */
    private boolean declares(String name) {
        String type = "(\\b(?!return\\b|new\\b|case\\b|else\\b)\\w+|\\]|\\w>)";
        return Pattern.compile(type + "\\s+" + name + "\\s*[=;,:()]").matcher(code).find();
    }

    /** The same file with a pattern replaced outside its comments and strings. Lines keep their numbers. */
    KitSource replacing(String pattern, String replacement) {
        StringBuilder changed = new StringBuilder();
        int copied = 0;
        for (MatchResult found : Pattern.compile(pattern).matcher(code).results().toList()) {
            changed.append(text, copied, found.start()).append(replacement);
            changed.append(text.substring(found.start(), found.end()).replaceAll("[^\n]", ""));
            copied = found.end();
        }
        return copied == 0 ? this : new KitSource(path, changed + text.substring(copied));
    }
}
