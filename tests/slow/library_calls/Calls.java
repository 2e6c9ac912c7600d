import java.io.FileInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;

/** Makes the standard library's ordinary calls, checks what each did, and echoes its input. */
public class Calls {
    public static void main(String[] args) throws Exception {
        Path first = Files.writeString(Files.createTempFile("first", ".txt"), "pear");
        Files.setLastModifiedTime(first, FileTime.fromMillis(2000));
        Path second = Files.copy(first, Path.of("second.txt"), StandardCopyOption.COPY_ATTRIBUTES);
        Path moved = Files.move(second, Files.createTempDirectory("inner").resolve("moved.txt"));
        if (Files.getLastModifiedTime(moved).toMillis() != 2000 || !first.toFile().setReadOnly()) {
            throw new AssertionError();
        }
        Process child = new ProcessBuilder("sleep", "20").start();
        child.destroy();
        child.waitFor();
        try (FileInputStream input = new FileInputStream("/dev/stdin")) {
            for (int next = input.read(); next >= 0; next = input.read()) {
                System.out.write(next);
            }
            System.out.flush();
        }
    }
}
