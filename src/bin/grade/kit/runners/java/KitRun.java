package selfcheck;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/**
 * One run of a program, which is stopped if it hangs or floods. Its streams are files, which can be
 * watched in the same way on every system.
 *
 * @param orderlyOutput the output without the flood or the crash that came after the end of input
 * @param waits the places in the output at which it asked for input
 */
record KitRun(String output, String orderlyOutput, Set<Integer> waits, String errors, int status, Stop stop) {
    private static final int POLL_MILLISECONDS = 20;
    private static final int MOST_ERROR_BYTES = 1 << 20;

    /** As for the grader, numbers are written with a point, and text is UTF-8. */
    private static final List<String> OPTIONS = List.of(
            "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData", "-Xss8m", "-Dfile.encoding=UTF-8",
            "-Dstdout.encoding=UTF-8", "-Dstderr.encoding=UTF-8", "-Dsun.stdout.encoding=UTF-8",
            "-Duser.language=en", "-Duser.country=US", "-Duser.timezone=UTC", "-Djava.awt.headless=true");

    enum Stop {
        NONE,
        HANG,
        FLOOD
    }

    /** The command is a class and its arguments, and the folder is the one that it works in. */
    static KitRun of(KitData kit, Path classes, List<String> command, Path folder, String typed, KitJson allowance)
            throws IOException, InterruptedException {
        Path streams = kit.newFolder(Map.of(
                KitStart.COMMAND, String.join("\0", command).getBytes(StandardCharsets.UTF_8),
                "in", typed.getBytes(StandardCharsets.UTF_8)));
        File output = streams.resolve(KitStart.OUTPUT).toFile();
        File errors = streams.resolve("err").toFile();
        List<String> words = new ArrayList<>(OPTIONS);
        words.add(0, Path.of(System.getProperty("java.home"), "bin", "java").toString());
        words.add("-Xmx" + kit.settings().whole("memory_mb") + "m");
        words.addAll(List.of("-cp", kit.classPath(classes) + File.pathSeparator + kit.scratch()));
        words.addAll(List.of(KitStart.class.getName(), streams.toString()));
        Process process = new ProcessBuilder(words)
                .directory(folder.toFile())
                .redirectInput(streams.resolve("in").toFile())
                .redirectOutput(output)
                .redirectError(errors)
                .start();

        int mostOutput = allowance.whole("output_bytes");
        double mostWritten = allowance.get("disk_bytes").number();
        double seconds = allowance.get("seconds").number();
        long start = System.nanoTime();
        Stop stop = Stop.NONE;
        boolean hasEnded = false;
        while (!hasEnded && stop == Stop.NONE) {
            hasEnded = process.waitFor(POLL_MILLISECONDS, TimeUnit.MILLISECONDS);
            if (output.length() > mostOutput || errors.length() + KitData.sizeOf(folder.toFile()) > mostWritten) {
                stop = Stop.FLOOD;
            } else if (!hasEnded && System.nanoTime() - start > seconds * 1e9) {
                stop = Stop.HANG;
            }
        }
        int status = process.destroyForcibly().waitFor();

        byte[] printed = part(output, 0, mostOutput);
        String whole = KitText.decodeOutput(printed);
        Set<Integer> waits = new HashSet<>(places(streams.resolve(KitStart.WAITS), printed));
        String orderly = whole;
        for (int end : places(streams.resolve(KitStart.END), printed)) {
            waits.add(end);
            if (status != 0) {
                orderly = whole.substring(0, Math.min(end, whole.length()));
            }
        }
        byte[] complaints = part(errors, Math.max(0, errors.length() - MOST_ERROR_BYTES), MOST_ERROR_BYTES);
        KitData.remove(streams.toFile());
        return new KitRun(whole, orderly, waits, KitText.decodeOutput(complaints), status, stop);
    }

    private static byte[] part(File file, long start, int mostBytes) throws IOException {
        try (InputStream stream = Files.newInputStream(file.toPath())) {
            stream.skipNBytes(start);
            return stream.readNBytes(mostBytes);
        }
    }

    /** From the sizes in bytes that KitStart noted, to places in the text. */
    private static List<Integer> places(Path notes, byte[] printed) throws IOException {
        List<Integer> places = new ArrayList<>();
        int bytes = 0;
        int characters = 0;
        for (String line : Files.exists(notes) ? Files.readAllLines(notes) : List.<String>of()) {
            int next = (int) Math.min(Long.parseLong(line), printed.length);
            characters += KitText.decodeOutput(Arrays.copyOfRange(printed, bytes, next)).length();
            bytes = next;
            places.add(characters);
        }
        return places;
    }

    boolean isClean() {
        return status == 0 && stop == Stop.NONE;
    }

    /** Whether it did not choose its own status. */
    boolean hasCrashed() {
        return stop != Stop.NONE || (status != 0 && errors.contains("Exception in thread"));
    }

    /** How it ended, where that is what is wrong. */
    List<String> ending() {
        if (stop == Stop.HANG) {
            return List.of("your program took too long, and was stopped.", "Does a loop never end?");
        }
        if (stop == Stop.FLOOD) {
            return KitWords.failure(
                    "your program printed or wrote far too much, and was stopped.",
                    KitWords.block("Its output starts:", output));
        }
        String sentence = hasCrashed() ? "crashed." : "ended with the exit status " + status + ".";
        String trace = errors.substring(Math.max(0, errors.lastIndexOf("Exception in thread")));
        return KitWords.failure("your program " + sentence, KitWords.block("It says:", ownPartOf(trace)));
    }

    /** A stack trace without the calls inside Java itself, or inside this kit. */
    static String ownPartOf(String trace) {
        return trace.replaceAll("(?m)^\tat (java\\.|jdk\\.|selfcheck\\.|AnswerKey).*\n", "").replace("\t", "    ");
    }
}
