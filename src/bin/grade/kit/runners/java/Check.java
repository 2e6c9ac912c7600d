// Answer Key self-check. Keep this file beside your own, and run: java Check.java
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.tools.JavaCompiler;
import javax.tools.ToolProvider;

/** Tries your work on the visible cases. See ABOUT.txt in the folder self-check-files. */
final class Check {
    private Check() {}

    public static void main(String[] arguments) throws Exception {
        String ownFile = System.getProperty("jdk.launcher.sourcefile", "Check.java");
        Path here = Path.of(ownFile).toAbsolutePath().normalize().getParent();
        Path kit = here.resolve("self-check-files");
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        if (compiler == null || Runtime.version().feature() < 17) {
            stop("This check needs a JDK, version 17 or later.");
        }
        if (!Files.exists(kit.resolve("kit.json"))) {
            stop("The folder self-check-files has to be beside this file. Unpack the whole zip.");
        }

        // The rest of the check is compiled in a scratch folder, which it removes when it ends.
        Path scratch = Files.createTempDirectory("self-check");
        String classes = scratch.toString();
        List<String> options = new ArrayList<>(List.of("-proc:none", "-cp", classes, "-d", classes));
        try (DirectoryStream<Path> files = Files.newDirectoryStream(kit.resolve("java"), "Kit*.txt")) {
            for (Path file : files) {
                Path copy = scratch.resolve(file.getFileName().toString().replace(".txt", ""));
                options.add(Files.copy(file, copy).toString());
            }
        }
        if (compiler.run(null, null, null, options.toArray(new String[0])) != 0) {
            stop("The folder self-check-files is damaged. Unpack the zip again.");
        }
        try (URLClassLoader loader = new URLClassLoader(new URL[] {scratch.toUri().toURL()})) {
            loader.loadClass("selfcheck.KitMain")
                    .getMethod("run", Path.class, Path.class, Path.class, String[].class)
                    .invoke(null, here, kit, scratch, arguments);
        }
    }

    private static void stop(String reason) {
        System.err.println(reason);
        System.exit(1);
    }
}
