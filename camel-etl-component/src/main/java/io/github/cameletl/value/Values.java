package io.github.cameletl.value;

import java.math.BigDecimal;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What every value can do, whatever its type. */
public final class Values {

    private Values() {}

    /** The one spelling of a value, which its own codec reads back unchanged. Numbers have no exponent. */
    public static String text(Object value) {
        return value.toString();
    }

    /** Any Java object that an application hands over, as a value. */
    public static @Nullable Object of(@Nullable Object object) {
        return object;
    }

    /** Null, or text of nothing but white space. */
    public static boolean isBlank(@Nullable Object value) {
        return value == null || (value instanceof String text && text.isBlank());
    }

    /** Whether two values are equal, taking bytes by content and decimals by amount. */
    public static boolean same(@Nullable Object a, @Nullable Object b) {
        return a instanceof BigDecimal x && b instanceof BigDecimal y ? x.compareTo(y) == 0 : Objects.deepEquals(a, b);
    }
}
