package io.github.cameletl.value;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.cameletl.value.ColumnType.Kind;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TypeGuessTest {

    private static final Column PLAIN = Column.of(Kind.ANY);

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            INTEGER | 0~-5~~20260304~9223372036854775807
            INTEGER | 1,234,567~12
            DECIMAL | 9223372036854775808
            DECIMAL | 5~0.5~-1.234~1,234.56
            BOOLEAN | true~FALSE
            DATE | 2026-03-04~31.12.2026~4 Mar 2026~0007-05-01
            TIMESTAMP | 2026-03-04~5/19/2006 0:00:00
            INSTANT | 2026-03-04T10:00:00Z~2026-03-04 10:00+02
            TIME | 10:15:00
            """)
    void textThatPlainlyStandsForAValueGetsItsType(Kind kind, String values) {
        assertThat(guess(PLAIN, (Object[]) values.split("~")).kind()).isEqualTo(kind);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "12~00501",
                "+4912",
                "1e5",
                "-0",
                " 5",
                "5.",
                "(12)",
                "12-",
                "555 123 456",
                "192.168.100.200",
                "1,5",
                "1,234",
                "1~true",
                "y~n",
                "NaN",
                "1:30",
                "03/04/2026~31/12/2026",
                "31/12/26",
                "0000-00-00",
                "2026-02-30",
                "5~2026-03-04",
                "2026-03-04 10:00:00~2026-03-04 10:00:00Z",
                "2026-03-04 10:00:00.1234567",
                "0x1F",
                "[1]",
                "",
                "-"
            })
    void anythingDoubtfulStaysText(String values) {
        assertThat(guess(PLAIN, (Object[]) values.split("~"))).isEqualTo(ColumnType.TEXT);
    }

    @Test
    void noValuesMakeText() {
        assertThat(guess(PLAIN, null, null)).isEqualTo(ColumnType.TEXT);
    }

    @Test
    void oneLateFractionMakesADecimalThatHoldsAll() {
        List<Object> values = new ArrayList<>(Collections.nCopies(2000, "5"));
        values.add("0.004321");

        assertThat(guess(PLAIN, values.toArray())).isEqualTo(ColumnType.of(Kind.DECIMAL, 7, 6));
    }

    @Test
    void theFormatSettlesWhatIsInDoubt() {
        assertThat(guess(PLAIN.with("locale", "en-US"), "6,718", "776")).isEqualTo(ColumnType.of(Kind.INTEGER, 64, 0));
        assertThat(guess(PLAIN.with("locale", "de"), "1.234", "0,5")).isEqualTo(ColumnType.of(Kind.DECIMAL, 5, 1));
        assertThat(guess(PLAIN.with("locale", "de"), "03.04.2026").kind()).isEqualTo(Kind.DATE);
        assertThat(guess(PLAIN.with("delimiter", ";"), "12,5").kind()).isEqualTo(Kind.DECIMAL);
        assertThat(guess(PLAIN.with("delimiter", ";"), "1.234").kind()).isEqualTo(Kind.TEXT);
        assertThat(guess(PLAIN.with("dateFormat", "ddMMyyyy"), "03042026").kind())
                .isEqualTo(Kind.DATE);
        assertThat(guess(PLAIN.with("dateFormat", "ddMMyyyy"), "7", "13042026").kind())
                .isEqualTo(Kind.INTEGER);
    }

    @Test
    void typedValuesKeepTheirType() {
        assertThat(Stream.of(5, BigDecimal.TEN, 1.5, 1.5f, new UUID(1, 2), new byte[1], List.of(1), Instant.EPOCH)
                        .map(value -> guess(PLAIN, value).kind()))
                .containsExactly(
                        Kind.INTEGER,
                        Kind.DECIMAL,
                        Kind.DOUBLE,
                        Kind.FLOAT,
                        Kind.UUID,
                        Kind.BINARY,
                        Kind.JSON,
                        Kind.INSTANT);
        assertThat(guess(PLAIN, 5L, 1.5).kind()).isEqualTo(Kind.DOUBLE);
        assertThat(guess(PLAIN, Long.MAX_VALUE, 1.5)).isEqualTo(ColumnType.of(Kind.DECIMAL, 20, 1));
        assertThat(guess(PLAIN, LocalTime.MAX).scale()).isEqualTo(9);
    }

    @Test
    void everyValueSeenFitsTheType() {
        Random random = new Random(7);
        List<Column> origins = List.of(
                PLAIN,
                PLAIN.with("delimiter", ";"),
                PLAIN.with("locale", "de-DE").with("timeZone", "Europe/Berlin"),
                PLAIN.with("dateFormat", "yyyyMMdd"));
        Set<Kind> guessed = EnumSet.noneOf(Kind.class);
        for (int i = 0; i < 20_000; i++) {
            Column origin = origins.get(i % origins.size());
            int[] types = {random.nextInt(Samples.TYPES + 4), random.nextInt(Samples.TYPES)};
            Object[] values = random.ints(random.nextInt(1, 4), 0, 2)
                    .mapToObj(which -> Samples.value(types[which], random))
                    .map(value -> random.nextBoolean() ? value : Values.text(value))
                    .toArray();
            ColumnType type = guess(origin, values);
            Codec codec = Codec.of(type, origin.format(), null, Set.of());
            guessed.add(type.kind());

            assertThat(values).allSatisfy(codec::convert);
        }
        assertThat(guessed).isEqualTo(EnumSet.complementOf(EnumSet.of(Kind.OTHER, Kind.ANY)));
    }

    private static ColumnType guess(Column origin, Object... values) {
        TypeGuess guess = new TypeGuess(origin.format());
        Arrays.stream(values).forEach(guess::see);
        return guess.type();
    }
}
