package io.github.cameletl.value;

import com.fasterxml.jackson.core.io.NumberOutput;
import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** Numbers to and from their plain spelling. Other spellings are left to {@link NumberSpellings}. */
final class Numbers {

    /** The most digits on either side of the point. Arithmetic on far more would take minutes. */
    static final int MAX_DIGITS = 1000;

    /** Any number of this many digits fits a long. */
    private static final int LONG_DIGITS = 18;

    private Numbers() {}

    /** The amount that a text without surrounding space spells. */
    static BigDecimal parse(String text, Conventions conventions) {
        BigDecimal plain = plain(text, conventions);
        return plain != null ? plain : limited(NumberSpellings.parse(text, conventions), text);
    }

    /** Reads an optional minus, up to 18 digits and an optional decimal mark between them; null for anything else. */
    static @Nullable BigDecimal plain(String text, Conventions conventions) {
        int length = text.length();
        int start = length > 0 && text.charAt(0) == '-' ? 1 : 0;
        if (length == start || length - start > LONG_DIGITS) {
            return null;
        }
        long digits = 0;
        int scale = 0;
        for (int i = start; i < length; i++) {
            char c = text.charAt(i);
            if (Unicode.isDigit(c)) {
                digits = digits * 10 + (c - '0');
            } else if (c == conventions.decimalMark() && scale == 0 && i > start && i < length - 1) {
                scale = length - 1 - i;
            } else {
                return null;
            }
        }
        if (scale == 3 && conventions.dotMayGroup() && length - start <= 7 && text.charAt(start) != '0') {
            return null;
        }
        return BigDecimal.valueOf(start == 0 ? digits : -digits, scale);
    }

    /** The amount of a value that is not text. A floating-point number counts as the decimal that it shows. */
    static BigDecimal of(Object value) {
        if (value instanceof BigDecimal number) {
            return limited(number, number);
        } else if (value instanceof Long number) {
            return BigDecimal.valueOf(number);
        } else if (value instanceof Boolean truth) {
            return truth ? BigDecimal.ONE : BigDecimal.ZERO;
        } else if (value instanceof Number number && isFinite(number)) {
            return new BigDecimal(floatingText(number));
        }
        throw new BadValue(value, "is not a number that the column holds; map it to a column of its own type");
    }

    /** Reads well-formed digits with an optional point and exponent. */
    static BigDecimal exact(String text) {
        // The slack is for the signs, the point and an exponent.
        if (text.length() > 2 * MAX_DIGITS + 16) {
            throw tooLong(text);
        }
        try {
            return new BigDecimal(text);
        } catch (NumberFormatException exponentOverflow) {
            throw tooLong(text);
        }
    }

    static boolean isFinite(Number number) {
        return !(number instanceof Double || number instanceof Float) || Double.isFinite(number.doubleValue());
    }

    /** Has an exponent only past {@link #MAX_DIGITS}, where the zeros could fill the heap. */
    static String text(BigDecimal number) {
        return Math.abs((long) number.scale()) > MAX_DIGITS ? number.toString() : number.toPlainString();
    }

    /** The fewest digits that identify a float or a double. The JDK's own choice differs between 17 and 19. */
    static String floatingText(Number number) {
        String text = number instanceof Float single
                ? NumberOutput.toString(single.floatValue(), true)
                : NumberOutput.toString(number.doubleValue(), true);
        if (text.indexOf('E') >= 0) {
            return new BigDecimal(text).stripTrailingZeros().toPlainString();
        }
        return text.endsWith(".0") ? text.substring(0, text.length() - 2) : text;
    }

    /** How many digits stand before the point; zero or less for an amount below one. */
    static long wholeDigits(BigDecimal number) {
        return (long) number.precision() - number.scale();
    }

    static boolean isWithinLimit(BigDecimal number) {
        return number.scale() <= MAX_DIGITS && wholeDigits(number) <= MAX_DIGITS;
    }

    /** The amount with so many decimal places, which only {@code round} allows to differ from it. */
    static BigDecimal atScale(BigDecimal number, int scale, boolean round) {
        BigDecimal scaled = number.setScale(scale, RoundingMode.HALF_UP);
        if (scale < number.scale() && !round && scaled.compareTo(number) != 0) {
            String excess = scale == 0
                    ? "is not a whole number"
                    : "has " + number.stripTrailingZeros().scale() + " decimal places, limit " + scale;
            throw new BadValue(number, excess + "; change the column or set round: true on the mapping");
        }
        return scaled;
    }

    static BadValue negative(Object number) {
        return new BadValue(number, "is negative and the column is unsigned; correct it or change the column");
    }

    static BadValue imprecise(Object number, Number nearest) {
        return new BadValue(
                number,
                "would be stored as " + BadValue.quote(Values.text(nearest))
                        + "; change the column or set round: true on the mapping");
    }

    static BadValue outOfRange(Object number, String range) {
        return new BadValue(number, "is outside the range " + range + "; correct it or widen the column");
    }

    private static BigDecimal limited(BigDecimal number, Object shown) {
        if (!isWithinLimit(number)) {
            throw tooLong(shown);
        }
        return number;
    }

    private static BadValue tooLong(Object number) {
        return new BadValue(
                number, "has more than " + MAX_DIGITS + " digits before or after the point; load it as text");
    }
}
