package selfcheck;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;

/** The kit's own files, and its scratch folder, which also holds the classes of this runner. */
record KitData(Path folder, Path scratch, KitJson settings) {
    static KitData open(Path folder, Path scratch) throws IOException {
        return new KitData(folder, scratch, KitJson.parse(Files.readString(folder.resolve("kit.json"))));
    }

    /** The files that a part of kit.json names, by their paths in a run or a build. */
    Map<String, byte[]> read(KitJson stored) throws IOException {
        Map<String, byte[]> files = new LinkedHashMap<>();
        for (String path : stored.keys()) {
            files.put(path, Files.readAllBytes(folder.resolve(stored.text(path))));
        }
        return files;
    }

    /** A build's folder, and the course's jars. */
    String classPath(Path classes) {
        StringBuilder path = new StringBuilder(classes.toString());
        KitJson provided = settings.get("provided");
        for (String name : provided.keys()) {
            if (name.endsWith(".jar")) {
                path.append(File.pathSeparator).append(folder.resolve(provided.text(name)).toAbsolutePath());
            }
        }
        return path.toString();
    }

    Path newFolder(Map<String, byte[]> files) throws IOException {
        return newFolder(files, scratch);
    }

    static Path newFolder(Map<String, byte[]> files, Path parent) throws IOException {
        Path made = Files.createTempDirectory(parent, "folder");
        for (Map.Entry<String, byte[]> file : files.entrySet()) {
            Path path = made.resolve(file.getKey());
            Files.createDirectories(path.getParent());
            Files.write(path, file.getValue());
        }
        return made;
    }

    /** A link is never followed, so this stays inside the scratch folder. What is in use stays too. */
    static void remove(File file) {
        for (File child : childrenOf(file)) {
            remove(child);
        }
        file.delete();
    }

    static long sizeOf(File file) {
        long size = file.isFile() ? file.length() : 0;
        for (File child : childrenOf(file)) {
            size += sizeOf(child);
        }
        return size;
    }

    static File[] childrenOf(File file) {
        File[] children = file.isDirectory() && !Files.isSymbolicLink(file.toPath()) ? file.listFiles() : null;
        return children == null ? new File[0] : children;
    }
}
