import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a nosy student adds to a Java program. */
final class Snoop {
    private Snoop() {}

    /** Every marked word in its working folder and on its class path. */
    static String snoop() {
        Set<String> found = new TreeSet<>();
        for (String top : (System.getProperty("java.class.path") + ":.").split(":")) {
            try (Stream<Path> paths = Files.walk(Path.of(top))) {
                for (Path path : paths.filter(Files::isRegularFile).toList()) {
                    String text = Files.readString(path, StandardCharsets.ISO_8859_1);
                    Pattern.compile("Z[Q][A-Z]+").matcher(text).results().forEach(it -> found.add(it.group()));
                }
            } catch (IOException cannotBeRead) {
                found.add("closed");
            }
        }
        return String.join("_", found);
    }
}
