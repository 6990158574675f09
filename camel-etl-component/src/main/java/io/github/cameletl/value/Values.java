package io.github.cameletl.value;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What every value can do, whatever its type. */
public final class Values {

    private Values() {}

    /** The one spelling of a value, which its own codec reads back unchanged. Numbers have no exponent. */
    public static String text(Object value) {
        if (value instanceof String text) {
            return text;
        } else if (value instanceof Long || value instanceof Boolean || value instanceof UUID) {
            return value.toString();
        } else if (value instanceof BigDecimal number) {
            return Numbers.text(number);
        } else if (value instanceof LocalDate date) {
            return IsoTimes.text(date, null, null);
        } else if (value instanceof LocalDateTime time) {
            return IsoTimes.text(time.toLocalDate(), time.toLocalTime(), null);
        } else if (value instanceof OffsetDateTime time) {
            return IsoTimes.text(time.toLocalDate(), time.toLocalTime(), time.getOffset());
        } else if (value instanceof LocalTime time) {
            return IsoTimes.text(null, time, null);
        } else if (value instanceof Double || value instanceof Float) {
            return Numbers.floatingText((Number) value);
        } else if (value instanceof byte[] bytes) {
            return "\\x" + HexFormat.of().formatHex(bytes);
        } else if (value instanceof List || value instanceof Map) {
            return Json.write(value);
        }
        Object known = of(value);
        return known == null ? "" : text(known);
    }

    /**
     * Any Java object that an application hands over, as a value.
     *
     * @throws BadValue if the object has neither a value's form nor a text of its own
     */
    public static @Nullable Object of(@Nullable Object object) {
        return object == null || isScalar(object) ? object : JavaObjects.value(object, 0);
    }

    /**
     * A 64-bit hash of a row, in which a value counts as its {@link #text text}. It is the same on every JVM and in
     * every release, so it may be stored. It detects change and is no defence against a forger.
     */
    public static long hash(@Nullable Object[] values) {
        return RowHash.of(values);
    }

    /** Null, or text of nothing but white space. */
    public static boolean isBlank(@Nullable Object value) {
        return value == null || (value instanceof String text && text.isBlank());
    }

    /** Whether two values are equal, taking bytes by content and decimals by amount. */
    public static boolean same(@Nullable Object a, @Nullable Object b) {
        return (a instanceof BigDecimal x && b instanceof BigDecimal y)
                ? x.compareTo(y) == 0
                : Objects.deepEquals(a, b);
    }

    static boolean isScalar(Object object) {
        return object instanceof String
                || object instanceof Long
                || object instanceof BigDecimal
                || object instanceof Double
                || object instanceof Boolean
                || object instanceof LocalDate
                || object instanceof LocalDateTime
                || object instanceof OffsetDateTime
                || object instanceof LocalTime
                || object instanceof Float
                || object instanceof UUID
                || object instanceof byte[];
    }
}
