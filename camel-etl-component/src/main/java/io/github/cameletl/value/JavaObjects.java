package io.github.cameletl.value;

import java.lang.reflect.Array;
import java.lang.reflect.RecordComponent;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.SQLException;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Calendar;
import java.util.Collection;
import java.util.Date;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Turns an application's objects into values. */
final class JavaObjects {

    private JavaObjects() {}

    static @Nullable Object value(@Nullable Object object, int depth) {
        if (object == null || Values.isScalar(object)) {
            return object;
        } else if (object instanceof Number number) {
            return number(number);
        } else if (object instanceof Enum<?> constant) {
            return constant.name();
        } else if (object instanceof CharSequence) {
            return object.toString();
        } else if (object instanceof char[] chars) {
            return new String(chars);
        } else if (object instanceof Instant instant) {
            return instant.atOffset(ZoneOffset.UTC);
        } else if (object instanceof ZonedDateTime time) {
            return time.toOffsetDateTime();
        } else if (object instanceof Date date) {
            return time(date);
        } else if (object instanceof Calendar calendar) {
            return OffsetDateTime.ofInstant(
                    calendar.toInstant(), calendar.getTimeZone().toZoneId());
        } else if (object instanceof ByteBuffer buffer) {
            byte[] bytes = new byte[buffer.remaining()];
            buffer.duplicate().get(bytes);
            return bytes;
        } else if (object instanceof Optional<?> optional) {
            return value(optional.orElse(null), depth);
        }
        try {
            return container(object, depth);
        } catch (SQLException | ReflectiveOperationException e) {
            throw new BadValue("a " + object.getClass().getName() + " cannot be read (" + e + "); pass its content");
        }
    }

    private static @Nullable Object container(Object object, int depth)
            throws SQLException, ReflectiveOperationException {
        if (object instanceof Map<?, ?> map) {
            return map(map, Json.deeper(depth));
        } else if (object instanceof Collection<?> items) {
            return list(items.toArray(), Json.deeper(depth));
        } else if (object.getClass().isArray()) {
            return list(object, Json.deeper(depth));
        } else if (object instanceof Record) {
            return map(components(object), Json.deeper(depth));
        } else if (object instanceof java.sql.Array array) {
            return value(array.getArray(), depth);
        } else if (object instanceof Blob blob) {
            return blob.length() == 0 ? new byte[0] : blob.getBytes(1, Math.toIntExact(blob.length()));
        } else if (object instanceof Clob clob) {
            return clob.length() == 0 ? "" : clob.getSubString(1, Math.toIntExact(clob.length()));
        }
        return ownText(object);
    }

    private static Object number(Number number) {
        if (number instanceof Integer || number instanceof Short || number instanceof Byte) {
            return number.longValue();
        } else if (number instanceof BigInteger whole) {
            return whole.bitLength() < Long.SIZE ? (Object) whole.longValue() : new BigDecimal(whole);
        }
        String text = ownText(number);
        try {
            BigDecimal amount = new BigDecimal(text);
            return amount.scale() == 0 ? number(amount.toBigInteger()) : amount;
        } catch (NumberFormatException e) {
            return text;
        }
    }

    /** The JDBC types stand for what a clock on the wall shows; a plain date stands for an instant. */
    @SuppressWarnings("JavaUtilDate")
    private static Object time(Date date) {
        if (date instanceof Timestamp timestamp) {
            return timestamp.toLocalDateTime();
        } else if (date instanceof java.sql.Date day) {
            return day.toLocalDate();
        } else if (date instanceof Time time) {
            return time.toLocalTime().withNano(Math.floorMod(time.getTime(), 1000) * 1_000_000);
        }
        return date.toInstant().atOffset(ZoneOffset.UTC);
    }

    private static List<@Nullable Object> list(Object array, int depth) {
        int length = Array.getLength(array);
        List<@Nullable Object> values = new ArrayList<>(length);
        for (int i = 0; i < length; i++) {
            values.add(value(Array.get(array, i), depth));
        }
        return values;
    }

    private static Map<String, @Nullable Object> map(Map<?, ?> map, int depth) {
        Map<String, @Nullable Object> values = new LinkedHashMap<>();
        for (Map.Entry<?, ?> entry : map.entrySet()) {
            String key = Json.name(value(entry.getKey(), depth));
            if (values.containsKey(key)) {
                throw new BadValue(key, "is the text of two keys in one map; rename one");
            }
            values.put(key, value(entry.getValue(), depth));
        }
        return values;
    }

    private static Map<String, @Nullable Object> components(Object record) throws ReflectiveOperationException {
        Map<String, @Nullable Object> components = new LinkedHashMap<>();
        for (RecordComponent component : record.getClass().getRecordComponents()) {
            var accessor = component.getAccessor();
            accessor.trySetAccessible();
            components.put(component.getName(), accessor.invoke(record));
        }
        return components;
    }

    private static String ownText(Object object) {
        String text = object.toString();
        String type = object.getClass().getName();
        if (text.equals(type + "@" + Integer.toHexString(object.hashCode()))) {
            throw new BadValue("a " + type + " is not a value; pass text, a number, a date, bytes, a list or a map");
        }
        return text;
    }
}
