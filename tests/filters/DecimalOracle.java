import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.regex.Pattern;

/**
 * Answers lines of the form "decimal N/D SCALE MODE" with Java's own BigDecimal, and skips those
 * that it refuses.
 */
final class DecimalOracle {
    private static final Pattern SEPARATOR = Pattern.compile("[ /]");

    private DecimalOracle() {}

    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        StringBuilder answers = new StringBuilder();
        for (String line = in.readLine(); line != null; line = in.readLine()) {
            String[] words = SEPARATOR.split(line);
            BigDecimal numerator = new BigDecimal(words[1]);
            BigDecimal denominator = new BigDecimal(words[2]);
            int scale = Integer.parseInt(words[3]);
            RoundingMode mode = RoundingMode.valueOf(words[4]);
            try {
                answers.append(numerator.divide(denominator, scale, mode).toPlainString());
                answers.append('\n');
            } catch (ArithmeticException roundingNecessary) {
                continue;
            }
        }
        System.out.print(answers);
    }
}
