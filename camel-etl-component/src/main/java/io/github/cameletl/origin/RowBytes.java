package io.github.cameletl.origin;

import io.github.cameletl.engine.Row;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A row as bytes and back, with every value's type and digits. A message is known by their hash, so keep them stable. */
final class RowBytes {

    private enum Tag {
        NULL,
        TEXT,
        CHARS,
        LONG,
        DECIMAL,
        DOUBLE,
        FLOAT,
        BOOLEAN,
        DATE,
        TIME,
        TIMESTAMP,
        INSTANT,
        UUID,
        BYTES,
        LIST,
        MAP
    }

    private static final Tag[] TAGS = Tag.values();

    private ByteBuffer out = ByteBuffer.allocate(512);

    /** The row's bytes, which the next call overwrites. */
    ByteBuffer encode(Row row) {
        out.clear();
        number(row.line());
        value(row.fault());
        values(Arrays.asList(row.values()));
        return out.flip();
    }

    /** A row with fewer than {@code width} values gets nulls for the rest. */
    static Row decode(ByteBuffer in, int width) {
        long line = number(in);
        String fault = (String) value(in);
        @Nullable Object[] values = new Object[width];
        for (int i = 0, count = (int) number(in); i < count; i++) {
            values[i] = value(in);
        }
        return new Row(line, values, fault);
    }

    private void values(Collection<? extends @Nullable Object> values) {
        number(values.size());
        for (Object value : values) {
            value(value);
        }
    }

    private void value(@Nullable Object value) {
        if (value == null) {
            tag(Tag.NULL);
        } else if (value instanceof String text) {
            text(text);
        } else if (value instanceof Long whole) {
            tag(Tag.LONG).number(whole);
        } else if (value instanceof BigDecimal decimal) {
            tag(Tag.DECIMAL).bytes(decimal.unscaledValue().toByteArray()).number(decimal.scale());
        } else if (value instanceof Boolean flag) {
            tag(Tag.BOOLEAN).number(flag ? 1 : 0);
        } else if (value instanceof LocalDate date) {
            tag(Tag.DATE).number(date.toEpochDay());
        } else if (value instanceof LocalDateTime time) {
            tag(Tag.TIMESTAMP).timestamp(time);
        } else {
            rareValue(value);
        }
    }

    private void rareValue(Object value) {
        if (value instanceof Double real) {
            tag(Tag.DOUBLE).number(Double.doubleToRawLongBits(real));
        } else if (value instanceof Float real) {
            tag(Tag.FLOAT).number(Float.floatToRawIntBits(real));
        } else if (value instanceof LocalTime time) {
            tag(Tag.TIME).number(time.toNanoOfDay());
        } else if (value instanceof OffsetDateTime time) {
            tag(Tag.INSTANT)
                    .timestamp(time.toLocalDateTime())
                    .number(time.getOffset().getTotalSeconds());
        } else if (value instanceof UUID id) {
            tag(Tag.UUID).number(id.getMostSignificantBits()).number(id.getLeastSignificantBits());
        } else if (value instanceof byte[] bytes) {
            tag(Tag.BYTES).bytes(bytes);
        } else if (value instanceof List<?> list) {
            tag(Tag.LIST).values(list);
        } else if (value instanceof Map<?, ?> map) {
            tag(Tag.MAP).number(map.size());
            map.forEach((key, entry) -> {
                value(key);
                value(entry);
            });
        } else {
            throw new IllegalArgumentException(
                    "Not a value: " + value.getClass().getName());
        }
    }

    private void text(String text) {
        for (int i = 0; i < text.length(); i++) {
            // UTF-8 would lose half of a surrogate pair.
            if (Character.isSurrogate(text.charAt(i))) {
                ByteBuffer chars = ByteBuffer.allocate(2 * text.length());
                chars.asCharBuffer().put(text);
                tag(Tag.CHARS).bytes(chars.array());
                return;
            }
        }
        tag(Tag.TEXT).bytes(text.getBytes(StandardCharsets.UTF_8));
    }

    @SuppressWarnings("EnumOrdinal") // Only this class reads the bytes.
    private RowBytes tag(Tag tag) {
        room(1).put((byte) tag.ordinal());
        return this;
    }

    private RowBytes timestamp(LocalDateTime time) {
        return number(time.toLocalDate().toEpochDay()).number(time.toLocalTime().toNanoOfDay());
    }

    private RowBytes bytes(byte[] bytes) {
        number(bytes.length).room(bytes.length).put(bytes);
        return this;
    }

    /** Seven bits a byte, so that small numbers are short. */
    private RowBytes number(long number) {
        room(10);
        long rest = number;
        for (; (rest & ~0x7FL) != 0; rest >>>= 7) {
            out.put((byte) (rest | 0x80));
        }
        out.put((byte) rest);
        return this;
    }

    private ByteBuffer room(int needed) {
        if (out.remaining() < needed) {
            out = ByteBuffer.allocate(2 * out.capacity() + needed).put(out.flip());
        }
        return out;
    }

    private static @Nullable Object value(ByteBuffer in) {
        return switch (TAGS[in.get()]) {
            case NULL -> null;
            case TEXT -> new String(bytes(in), StandardCharsets.UTF_8);
            case CHARS -> ByteBuffer.wrap(bytes(in)).asCharBuffer().toString();
            case LONG -> number(in);
            case DECIMAL -> new BigDecimal(new BigInteger(bytes(in)), (int) number(in));
            case DOUBLE -> Double.longBitsToDouble(number(in));
            case FLOAT -> Float.intBitsToFloat((int) number(in));
            case BOOLEAN -> number(in) == 1;
            case DATE -> LocalDate.ofEpochDay(number(in));
            case TIME -> LocalTime.ofNanoOfDay(number(in));
            case TIMESTAMP -> timestamp(in);
            case INSTANT -> OffsetDateTime.of(timestamp(in), ZoneOffset.ofTotalSeconds((int) number(in)));
            case UUID -> new UUID(number(in), number(in));
            case BYTES -> bytes(in);
            case LIST -> list(in);
            case MAP -> map(in);
        };
    }

    private static List<@Nullable Object> list(ByteBuffer in) {
        List<@Nullable Object> list = new ArrayList<>();
        for (long left = number(in); left > 0; left--) {
            list.add(value(in));
        }
        return list;
    }

    private static Map<@Nullable Object, @Nullable Object> map(ByteBuffer in) {
        Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
        for (long left = number(in); left > 0; left--) {
            map.put(value(in), value(in));
        }
        return map;
    }

    private static LocalDateTime timestamp(ByteBuffer in) {
        return LocalDate.ofEpochDay(number(in)).atTime(LocalTime.ofNanoOfDay(number(in)));
    }

    private static byte[] bytes(ByteBuffer in) {
        byte[] bytes = new byte[(int) number(in)];
        in.get(bytes);
        return bytes;
    }

    private static long number(ByteBuffer in) {
        long number = 0;
        for (int shift = 0; ; shift += 7) {
            byte next = in.get();
            number |= (next & 0x7FL) << shift;
            if (next >= 0) {
                return number;
            }
        }
    }
}
