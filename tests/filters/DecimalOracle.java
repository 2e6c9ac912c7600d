import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Scanner;

/** Answers lines of the form "decimal N/D SCALE MODE" with Java's own BigDecimal, skipping those it refuses. */
final class DecimalOracle {
    private DecimalOracle() {}

    public static void main(String[] args) {
        for (Scanner in = new Scanner(System.in); in.hasNextLine(); ) {
            String[] words = in.nextLine().split("[ /]");
            try {
                BigDecimal quotient = new BigDecimal(words[1])
                        .divide(new BigDecimal(words[2]), Integer.parseInt(words[3]), RoundingMode.valueOf(words[4]));
                System.out.println(quotient.toPlainString());
            } catch (ArithmeticException roundingNecessary) {
                continue;
            }
        }
    }
}
