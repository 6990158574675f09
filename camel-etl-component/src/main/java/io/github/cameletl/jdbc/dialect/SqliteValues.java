package io.github.cameletl.jdbc.dialect;

import io.github.cameletl.value.BadValue;
import io.github.cameletl.value.Codec;
import io.github.cameletl.value.ColumnType;
import io.github.cameletl.value.ColumnType.Kind;
import io.github.cameletl.value.ColumnType.Trait;
import io.github.cameletl.value.Values;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/** Our values to and from the four that SQLite stores: integer, double, text and bytes. */
final class SqliteValues {

    private static final Map<Kind, Codec> PARSERS = new ConcurrentHashMap<>();

    private SqliteValues() {}

    static Object toStored(Object value, ColumnType type) {
        if (value instanceof String || value instanceof Long || value instanceof byte[]) {
            return value;
        }
        if (value instanceof BigDecimal number) {
            boolean asText = type.kind() == Kind.DECIMAL && !type.has(Trait.STORED_AS_DOUBLE);
            return asText ? number.toPlainString() : number(number);
        }
        if (value instanceof Boolean truth) {
            return truth ? 1L : 0L;
        }
        // SQLite would store NaN as NULL.
        if (value instanceof Double number && !number.isNaN()) {
            return number;
        }
        if (value instanceof Float number && !number.isNaN()) {
            return Double.valueOf(number.toString());
        }
        return Values.text(value);
    }

    /** An integer or a double if one holds the amount; otherwise text. */
    private static Object number(BigDecimal number) {
        BigDecimal bare = number.stripTrailingZeros();
        if (bare.scale() <= 0
                && bare.precision() - bare.scale() <= 19
                && bare.toBigInteger().bitLength() < 64) {
            return bare.longValue();
        }
        double near = bare.doubleValue();
        boolean exact = Double.isFinite(near)
                && ((bare.precision() <= 15 && Math.abs(near) >= Double.MIN_NORMAL)
                        || new BigDecimal(Values.text(near)).compareTo(bare) == 0);
        return exact ? near : number.toPlainString();
    }

    /** The value as the declared type's if it is one; otherwise as it is stored. */
    static Object fromStored(Object stored, ColumnType type) {
        Object value = stored instanceof Integer small ? Long.valueOf(small) : stored;
        return switch (type.kind()) {
            case TEXT, JSON -> value instanceof Number ? Values.text(value) : value;
            case DECIMAL -> decimal(value, type.scale());
            case BOOLEAN -> value instanceof Long bit && (bit == 0 || bit == 1) ? (Object) (bit == 1) : value;
            case DATE, TIME, TIMESTAMP ->
                value instanceof String text && isLocal(text) ? parse(text, type.kind()) : value;
            case INSTANT, UUID -> value instanceof String text ? parse(text, type.kind()) : value;
            case INTEGER, FLOAT, DOUBLE, BINARY, OTHER, ANY -> value;
        };
    }

    private static Object decimal(Object value, int scale) {
        if (value instanceof byte[]) {
            return value;
        }
        try {
            BigDecimal number = new BigDecimal(Values.text(value));
            // Text with an exponent could make padding to the scale endless.
            boolean pad = scale != ColumnType.ANY_SCALE && number.scale() >= 0 && number.scale() < scale;
            return pad ? number.setScale(scale, RoundingMode.UNNECESSARY) : number;
        } catch (NumberFormatException notANumber) {
            return value;
        }
    }

    /** Whether the text has only the characters of an ISO time with no offset. A codec would apply one and drop it. */
    private static boolean isLocal(String text) {
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            boolean dateDash = c == '-' && (i == 4 || i == 7);
            if (!dateDash && "0123456789:. T".indexOf(c) < 0) {
                return false;
            }
        }
        return true;
    }

    private static Object parse(String text, Kind kind) {
        try {
            Codec parser = PARSERS.computeIfAbsent(kind, key -> Codec.of(ColumnType.of(key)));
            return Objects.requireNonNullElse(parser.convert(text), text);
        } catch (BadValue doesNotFit) {
            return text;
        }
    }
}
