package selfcheck;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** From bytes to text, and from text to what is safe to show on a terminal. */
final class KitText {
    private KitText() {}

    private static String decode(byte[] bytes) {
        try {
            return StandardCharsets.UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
        } catch (CharacterCodingException notUtf8) {
            return new String(bytes, Charset.forName("windows-1252"));
        }
    }

    static String decodeOutput(byte[] bytes) {
        return decode(bytes).replace("\r\n", "\n");
    }

    /** A file's text, with LF at the ends of its lines. */
    static String decodeFile(byte[] bytes) {
        int mark = bytes.length < 2 ? 0 : Short.toUnsignedInt(ByteBuffer.wrap(bytes).getShort());
        boolean isUtf16 = mark == 0xFFFE || mark == 0xFEFF;
        String text = isUtf16 ? new String(bytes, StandardCharsets.UTF_16) : decode(bytes);
        return text.replaceAll("\\A\\x{FEFF}+|\\x1a+\\z", "").replaceAll("\r\n?", "\n");
    }

    /** One line in which nothing is invisible, and nothing can steer a terminal. */
    static String visible(String line) {
        StringBuilder shown = new StringBuilder();
        for (int character : line.codePoints().toArray()) {
            boolean isInvisible = Character.isISOControl(character)
                    || Character.getType(character) == Character.FORMAT
                    || (Character.isSpaceChar(character) && character != ' ');
            shown.append(switch (character) {
                case '\t' -> "<TAB>";
                case '\r' -> "<CR>";
                case '\n' -> "<LF>";
                default -> isInvisible ? String.format("<U+%04X>", character) : Character.toString(character);
            });
        }
        return shown.toString();
    }

    /** Unlike {@code String.lines}, it knows only one kind of line end. */
    static List<String> linesOf(String text) {
        List<String> lines = new ArrayList<>(List.of(text.split("\n", -1)));
        if (lines.get(lines.size() - 1).isEmpty()) {
            lines.remove(lines.size() - 1);
        }
        return lines;
    }
}
