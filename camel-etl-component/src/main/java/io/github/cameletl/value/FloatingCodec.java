package io.github.cameletl.value;

import java.math.BigDecimal;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Floats and doubles. Few decimals are exactly one, so a number fits if its digits come back from the nearest. */
final class FloatingCodec extends ParsingCodec {

    private final Conventions conventions;
    private final boolean round;
    private final boolean single;
    private final boolean finite;
    private final boolean unsigned;

    FloatingCodec(ColumnType type, Conventions conventions, boolean round) {
        this.conventions = conventions;
        this.round = round;
        single = type.kind() == ColumnType.Kind.FLOAT;
        finite = type.has(ColumnType.Trait.FINITE);
        unsigned = type.has(ColumnType.Trait.UNSIGNED);
    }

    @Override
    Object parse(String text) {
        Double named = Unicode.isDigit(text.charAt(text.length() - 1)) ? null : named(text);
        if (named != null) {
            return cast(named);
        }
        BigDecimal number = Numbers.parse(text, conventions);
        return number.signum() == 0 && text.charAt(0) == '-' ? cast(-0.0) : nearest(number);
    }

    @Override
    Object cast(Object value) {
        if (!(value instanceof Double || value instanceof Float)) {
            return nearest(Numbers.of(value));
        }
        double number = ((Number) value).doubleValue();
        if (finite && !Double.isFinite(number)) {
            throw new BadValue(value, "is not finite, and the column holds only finite numbers; correct it");
        } else if (unsigned && number < 0) {
            throw Numbers.negative(value);
        } else if (single == (value instanceof Float)) {
            return value;
        } else if (number == 0 || !Double.isFinite(number) || (single && (float) number == number)) {
            return boxed(number);
        }
        return nearest(Numbers.of(value));
    }

    private static @Nullable Double named(String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "nan" -> Double.NaN;
            case "infinity", "+infinity", "inf", "+inf" -> Double.POSITIVE_INFINITY;
            case "-infinity", "-inf" -> Double.NEGATIVE_INFINITY;
            default -> null;
        };
    }

    private Number nearest(BigDecimal number) {
        if (unsigned && number.signum() < 0) {
            throw Numbers.negative(number);
        }
        double nearest = single ? number.floatValue() : number.doubleValue();
        Number stored = boxed(nearest);
        if (Double.isInfinite(nearest)) {
            throw Numbers.outOfRange(number, single ? "of a float" : "of a double");
        }
        boolean alwaysFits = number.precision() <= (single ? 6 : 15)
                && Math.abs(nearest) >= (single ? Float.MIN_NORMAL : Double.MIN_NORMAL);
        if (!alwaysFits && !round && !comesBack(number, stored)) {
            throw Numbers.imprecise(number, stored);
        }
        return stored;
    }

    /** Whether the number is the stored one as it shows, or as it would if printed with that many digits. */
    private static boolean comesBack(BigDecimal number, Number stored) {
        if (Numbers.of(stored).compareTo(number) == 0) {
            return true;
        }
        BigDecimal halfOfLastPlace =
                BigDecimal.valueOf(5, number.stripTrailingZeros().scale() + 1);
        return new BigDecimal(stored.doubleValue()).subtract(number).abs().compareTo(halfOfLastPlace) <= 0;
    }

    private Number boxed(double number) {
        if (single) {
            return (float) number;
        }
        return number;
    }
}
