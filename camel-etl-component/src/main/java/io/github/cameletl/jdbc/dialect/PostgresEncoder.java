package io.github.cameletl.jdbc.dialect;

import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.postgresql.util.ByteConverter;

/** Writes values in PostgreSQL's wire formats, into one buffer that is used again and again. */
final class PostgresEncoder {

    private static final long EPOCH_DAY = LocalDate.of(2000, 1, 1).toEpochDay();
    private static final long EPOCH_SECOND = EPOCH_DAY * 86_400;
    private static final int[] TENS = {1, 10, 100, 1000, 10_000};
    private static final int MOST_SCALE = 16_383;
    private static final int MOST_WHOLE_DIGITS = 131_072;

    /** Room for a length and the widest value of a fixed size. */
    private static final int ROOM = 32;

    private final short[] groups = new short[6];
    private ByteBuffer buffer = ByteBuffer.allocate(64 << 10);

    int size() {
        return buffer.position();
    }

    /** The buffer itself, of which {@link #size} bytes count. */
    byte[] bytes() {
        return buffer.array();
    }

    void clear() {
        buffer.clear();
    }

    void raw(byte[] bytes) {
        room(bytes.length).put(bytes);
    }

    void int16(int value) {
        room(Short.BYTES).putShort((short) value);
    }

    /** One column of the rows, as an array. */
    byte[] array(PostgresWire wire, List<@Nullable Object[]> rows, int column) throws SQLException {
        clear();
        // One dimension, may hold nulls, element type, length, first subscript.
        buffer.putInt(1).putInt(1).putInt(wire.oid).putInt(rows.size()).putInt(1);
        for (@Nullable Object[] row : rows) {
            binary(wire, row[column]);
        }
        return Arrays.copyOf(buffer.array(), size());
    }

    /** A value after its length, as both COPY and arrays take it. */
    void binary(PostgresWire wire, @Nullable Object value) throws SQLException {
        ByteBuffer out = room(ROOM);
        if (value == null) {
            out.putInt(-1);
            return;
        }
        try {
            switch (wire) {
                case TEXT -> sized(((String) value).getBytes(StandardCharsets.UTF_8));
                case INT8 -> out.putInt(8).putLong((Long) value);
                case INT4 -> out.putInt(4).putInt(Math.toIntExact((Long) value));
                case INT2 -> out.putInt(2).putShort(shortExact((Long) value));
                case NUMERIC -> numeric((BigDecimal) value);
                case FLOAT4 -> out.putInt(4).putFloat((Float) value);
                case FLOAT8 -> out.putInt(8).putDouble((Double) value);
                case BOOL -> out.putInt(1).put((byte) ((Boolean) value ? 1 : 0));
                case DATE -> out.putInt(4).putInt(Math.toIntExact(((LocalDate) value).toEpochDay() - EPOCH_DAY));
                case TIME -> out.putInt(8).putLong(((LocalTime) value).toNanoOfDay() / 1000);
                case TIMESTAMP -> out.putInt(8).putLong(micros((LocalDateTime) value, ZoneOffset.UTC));
                case TIMESTAMPTZ -> {
                    var instant = (OffsetDateTime) value;
                    out.putInt(8).putLong(micros(instant.toLocalDateTime(), instant.getOffset()));
                }
                case UUID -> {
                    var id = (UUID) value;
                    out.putInt(16).putLong(id.getMostSignificantBits()).putLong(id.getLeastSignificantBits());
                }
                case BYTEA -> sized((byte[]) value);
                // The first byte is the version of the format.
                case JSONB -> sized(("\1" + value).getBytes(StandardCharsets.UTF_8));
                case LITERAL -> sized(literal(value).getBytes(StandardCharsets.UTF_8));
            }
        } catch (ArithmeticException e) {
            throw new SQLException("value out of range for type " + wire.name().toLowerCase(Locale.ROOT), "22003", e);
        }
    }

    private void sized(byte[] bytes) {
        room(Integer.BYTES + bytes.length).putInt(bytes.length).put(bytes);
    }

    private static short shortExact(long value) {
        if ((short) value != value) {
            throw new ArithmeticException();
        }
        return (short) value;
    }

    @SuppressWarnings("JavaLocalDateTimeGetNano") // The seconds come from toEpochSecond.
    private static long micros(LocalDateTime time, ZoneOffset offset) {
        long seconds = time.toEpochSecond(offset) - EPOCH_SECOND;
        return Math.addExact(Math.multiplyExact(seconds, 1_000_000L), time.getNano() / 1000L);
    }

    /** Digits in base 10,000, aligned on the decimal point. */
    private void numeric(BigDecimal value) {
        int scale = value.scale();
        if (scale > MOST_SCALE || (long) value.precision() - scale > MOST_WHOLE_DIGITS) {
            throw new ArithmeticException();
        }
        if (scale < 0 || value.precision() > 18) {
            sized(ByteConverter.numeric(scale < 0 ? value.setScale(0) : value));
            return;
        }
        long rest = Math.abs(value.scaleByPowerOfTen(scale).longValue());
        int padding = -scale & 3;
        int count = 0;
        for (int shift = padding; rest != 0; shift = 0) {
            int base = TENS[4 - shift];
            groups[count++] = (short) (rest % base * TENS[shift]);
            rest /= base;
        }
        buffer.putInt(8 + 2 * count)
                .putShort((short) count)
                .putShort((short) (count - 1 - (scale + padding) / 4))
                .putShort((short) (value.signum() < 0 ? 0x4000 : 0))
                .putShort((short) scale);
        while (count > 0) {
            buffer.putShort(groups[--count]);
        }
    }

    /** A field of a text COPY, and the tab or line break after it. */
    void text(@Nullable Object value, char end) {
        if (value == null) {
            room(3).put((byte) '\\').put((byte) 'N').put((byte) end);
            return;
        }
        byte[] bytes = literal(value).getBytes(StandardCharsets.UTF_8);
        ByteBuffer out = room(2 * bytes.length + 1);
        for (byte each : bytes) {
            switch (each) {
                case '\\' -> out.put(each).put(each);
                case '\t' -> out.put((byte) '\\').put((byte) 't');
                case '\n' -> out.put((byte) '\\').put((byte) 'n');
                case '\r' -> out.put((byte) '\\').put((byte) 'r');
                default -> out.put(each);
            }
        }
        out.put((byte) end);
    }

    /** A value as the server reads it, whatever its DateStyle and zone. */
    private static String literal(Object value) {
        if (value instanceof byte[] bytes) {
            return "\\x" + HexFormat.of().formatHex(bytes);
        } else if (value instanceof LocalDate date) {
            return dated(date, "");
        } else if (value instanceof LocalDateTime time) {
            return dated(time.toLocalDate(), " " + time.toLocalTime());
        } else if (value instanceof OffsetDateTime time) {
            return dated(time.toLocalDate(), " " + time.toOffsetTime());
        }
        return value instanceof BigDecimal number ? number.toPlainString() : value.toString();
    }

    private static String dated(LocalDate date, String time) {
        int year = date.getYear();
        String digits = Integer.toString(year > 0 ? year : 1 - year);
        return "0".repeat(Math.max(0, 4 - digits.length())) + digits + "-" + date.getMonthValue() + "-"
                + date.getDayOfMonth() + time + (year > 0 ? "" : " BC");
    }

    private ByteBuffer room(int bytes) {
        if (buffer.remaining() < bytes) {
            buffer = ByteBuffer.allocate(Math.max(2 * buffer.capacity(), size() + bytes))
                    .put(buffer.flip());
        }
        return buffer;
    }
}
