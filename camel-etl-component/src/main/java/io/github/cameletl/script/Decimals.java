package io.github.cameletl.script;

import io.github.cameletl.engine.RowFault;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** The arithmetic of a script's {@code Decimal}. It is exact or an error, unless the script names the places. */
final class Decimals {

    private static final int MAX_DIGITS = 1000;

    private Decimals() {}

    /** Numbers come and go as text. {@code places} is negative for no rounding. */
    static String calculate(String operation, String left, String right, int places) {
        BigDecimal a = parse(left);
        BigDecimal b = parse(right);
        if (places > MAX_DIGITS) {
            throw tooLong();
        }
        try {
            BigDecimal result = switch (operation) {
                case "plus" -> a.add(b);
                case "minus" -> a.subtract(b);
                case "times" -> a.multiply(b);
                case "compareTo" -> BigDecimal.valueOf(a.compareTo(b));
                default -> places < 0 ? a.divide(b) : a.divide(b, places, RoundingMode.HALF_UP);
            };
            return limited(result).toPlainString();
        } catch (ArithmeticException e) {
            throw new RowFault(
                    null,
                    b.signum() == 0
                            ? "division by zero"
                            : "the quotient has no exact decimal form; give the places, as in dividedBy(3, 2)");
        }
    }

    private static BigDecimal parse(String text) {
        if (text.length() > 3 * MAX_DIGITS) {
            throw tooLong();
        }
        try {
            return limited(new BigDecimal(text));
        } catch (NumberFormatException e) {
            throw new RowFault(null, "a Decimal needs a number such as 12.5, with no spaces or grouping");
        }
    }

    private static BigDecimal limited(BigDecimal number) {
        if (number.scale() > MAX_DIGITS || (long) number.precision() - number.scale() > MAX_DIGITS) {
            throw tooLong();
        }
        return number;
    }

    private static RowFault tooLong() {
        return new RowFault(null, "a Decimal has at most " + MAX_DIGITS + " digits on each side of the point");
    }
}
