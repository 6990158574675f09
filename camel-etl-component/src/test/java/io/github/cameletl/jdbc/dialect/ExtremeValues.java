package io.github.cameletl.jdbc.dialect;

import io.github.cameletl.jdbc.dialect.TableInfo.Column;
import io.github.cameletl.value.BadValue;
import io.github.cameletl.value.Codec;
import io.github.cameletl.value.ColumnType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Random values that a column's codec lets through, with the edges of each kind made likely. */
final class ExtremeValues {

    private static final List<String> PIECES = List.of(
            "", " ", "a", "Z", "é", "ß", "😀", "\t", "\n", "\r", "\\", "\\N", "\\.", "NULL", "'", "\"", "{,}", "?",
            "\0", "0", "1e3");
    private static final List<String> JSON =
            List.of("null", "{}", "[1, 2.50]", "\"a\\\\b\\n\"", "{\"é\":\t\"😀\"}", "12345678901234567890");
    private static final int[] YEARS = {-4000, -1, 0, 1, 99, 1582, 1969, 1970, 1999, 2000, 2024, 2037, 9999, 200_000};

    private final Random random;
    private final boolean anyYear;

    /** Unless {@code anyYear}, dates stay within what every database holds. */
    ExtremeValues(long seed, boolean anyYear) {
        this.random = new Random(seed);
        this.anyYear = anyYear;
    }

    Object next(Column column) {
        if (random.nextInt(8) == 0) {
            return null;
        }
        Codec codec = Codec.of(column.type());
        for (int attempt = 0; attempt < 200; attempt++) {
            try {
                return codec.convert(candidate(column));
            } catch (BadValue refused) {
                // Another may fit.
            }
        }
        throw new AssertionError("No value fits " + column);
    }

    private Object candidate(Column column) {
        ColumnType type = column.type();
        return switch (type.kind()) {
            case TEXT -> type.choices().isEmpty() ? text(type.size()) : pick(type.choices());
            case INTEGER -> integer();
            case DECIMAL -> decimal(type);
            case FLOAT ->
                pick(List.of(
                        Float.MAX_VALUE,
                        Float.MIN_NORMAL,
                        Float.NaN,
                        Float.NEGATIVE_INFINITY,
                        0.1f,
                        0f,
                        random.nextFloat()));
            case DOUBLE ->
                pick(List.of(-Double.MAX_VALUE, Double.MIN_VALUE, Double.NaN, 1e22, 0d, random.nextGaussian()));
            case BOOLEAN -> random.nextBoolean();
            case DATE -> date();
            case TIME -> time();
            case TIMESTAMP -> date().atTime(time());
            case INSTANT -> date().atTime(time()).atOffset(ZoneOffset.UTC);
            case BINARY -> bytes();
            case UUID -> new UUID((random.nextLong() & ~0xf000L) | 0x4000L, (random.nextLong() >>> 2) | Long.MIN_VALUE);
            case JSON -> pick(JSON);
            case OTHER, ANY ->
                column.nativeType().endsWith("[]")
                        ? pick(List.of("{}", "{a,NULL}", "{\"a\\\\b\",\"\t\"}"))
                        : pick(List.of("1 day", "-3 mons 04:05:06"));
        };
    }

    private String text(int size) {
        String text = IntStream.range(0, random.nextInt(random.nextInt(10) == 0 ? 400 : 4))
                .mapToObj(i -> pick(PIECES))
                .collect(Collectors.joining());
        // H2 counts UTF-16 units.
        return size == 0 || text.length() <= size ? text : "";
    }

    private long integer() {
        long edge = pick(List.of(Long.MAX_VALUE, 0x7fff_ffffL, 0x7fffL, 0L, random.nextLong() >>> random.nextInt(64)));
        return random.nextBoolean() ? edge : ~edge;
    }

    private BigDecimal decimal(ColumnType type) {
        int digits = 1 + random.nextInt(type.size() == 0 ? 45 : type.size());
        // BIGINT UNSIGNED does not hold every number of 20 digits.
        BigInteger ten = BigInteger.TEN.pow(type.has(ColumnType.Trait.UNSIGNED) ? Math.min(digits, 19) : digits);
        BigInteger unscaled = pick(List.of(
                BigInteger.ZERO,
                ten.subtract(BigInteger.ONE),
                ten.divide(BigInteger.TEN),
                new BigInteger(200, random).mod(ten)));
        int scale = type.scale() == ColumnType.ANY_SCALE ? random.nextInt(-10, 40) : type.scale();
        return new BigDecimal(random.nextBoolean() ? unscaled : unscaled.negate(), scale);
    }

    private LocalDate date() {
        int year = YEARS[random.nextInt(YEARS.length)];
        return LocalDate.ofYearDay(anyYear ? year : Math.max(1971, Math.min(2037, year)), 1 + random.nextInt(365));
    }

    private LocalTime time() {
        return LocalTime.ofNanoOfDay(1000 * pick(List.of(0L, 86_399_999_999L, random.nextLong(86_400_000_000L))));
    }

    private byte[] bytes() {
        var bytes = new byte[random.nextInt(random.nextBoolean() ? 2 : 40)];
        random.nextBytes(bytes);
        return bytes;
    }

    private <T> T pick(List<T> values) {
        return values.get(random.nextInt(values.size()));
    }
}
