package io.github.cameletl.value;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;

/** Seeded random values of every type. */
final class Samples {

    static final int TYPES = 13;

    private Samples() {}

    static Object value(int type, Random random) {
        return switch (type) {
            case 0 -> random.nextLong() >> random.nextInt(64);
            case 1 ->
                new BigDecimal(new BigInteger(random.nextInt(130), random), random.nextInt(24) - 3)
                        .multiply(BigDecimal.valueOf(random.nextBoolean() ? 1 : -1));
            case 2 -> random.nextBoolean() ? Double.longBitsToDouble(random.nextLong()) : random.nextInt(9999) / 100.0;
            case 3 -> Float.intBitsToFloat(random.nextInt());
            case 4 -> random.nextBoolean();
            case 5 -> date(random);
            case 6 -> time(random);
            case 7 -> date(random).atTime(time(random));
            case 8 ->
                date(random).atTime(time(random)).atOffset(ZoneOffset.ofTotalSeconds(random.nextInt(-48, 56) * 900));
            case 9 -> new UUID(random.nextLong(), random.nextLong());
            case 10 -> new BigInteger(random.nextInt(140), random).toByteArray();
            case 11 -> Map.of("items", List.of(random.nextLong(), noise(random)));
            default -> noise(random);
        };
    }

    /** Short text made of the pieces of numbers and dates, so that much of it is nearly one. */
    static String noise(Random random) {
        String[] pieces = {
            "0",
            "1",
            "5",
            "12",
            "31",
            "00",
            "234",
            "2026",
            "-",
            "-",
            ".",
            ".",
            ",",
            ",",
            "/",
            ":",
            " ",
            "+",
            "e",
            "(",
            ")",
            "T",
            "Z",
            "Mar",
            "pm",
            "2026-03-04",
            "10:15:30",
            "\\x",
            "\u00A0",
            "\u2212",
            "\u0663",
            "true",
            "'",
            "{",
            "\""
        };
        StringBuilder text = new StringBuilder();
        random.ints(random.nextInt(7), 0, pieces.length).forEach(i -> text.append(pieces[i]));
        return text.toString();
    }

    private static LocalDate date(Random random) {
        return LocalDate.ofYearDay(random.nextInt(2, 9999), random.nextInt(1, 366));
    }

    private static LocalTime time(Random random) {
        int unit = IsoTimes.nanosInPlace(random.nextInt(10));
        return LocalTime.ofSecondOfDay(random.nextInt(86_400)).withNano(random.nextInt(1_000_000_000) / unit * unit);
    }
}
