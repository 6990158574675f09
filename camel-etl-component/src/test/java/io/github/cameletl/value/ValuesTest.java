package io.github.cameletl.value;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.sql.SQLException;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Date;
import java.util.GregorianCalendar;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.sql.rowset.serial.SerialBlob;
import javax.sql.rowset.serial.SerialClob;
import org.junit.jupiter.api.Test;

class ValuesTest {

    private record Point(int x, String label) {}

    @Test
    void numbersAreSpeltWithoutAnExponent() {
        assertThat(Stream.of(
                                7.0,
                                1e-7,
                                Double.valueOf("2e23"),
                                0.1f,
                                new BigDecimal("1E+3"),
                                new BigDecimal("19.90"),
                                5)
                        .map(Values::text))
                .containsExactly("7", "0.0000001", "200000000000000000000000", "0.1", "1000", "19.90", "5");
    }

    @Test
    void timesAlwaysHaveSecondsAndNeverSpareZeros() {
        LocalDateTime time = LocalDateTime.of(2020, 1, 2, 3, 4);

        assertThat(Values.text(time)).isEqualTo("2020-01-02 03:04:00");
        assertThat(Values.text(time.withNano(1_200_000))).isEqualTo("2020-01-02 03:04:00.0012");
        assertThat(Values.text(time.atOffset(ZoneOffset.ofHours(2)))).isEqualTo("2020-01-02T03:04:00+02:00");
        assertThat(Values.text(LocalDate.of(7, 5, 1))).isEqualTo("0007-05-01");
    }

    @Test
    void javaNumbersKeepTheirAmount() {
        BigInteger huge = BigInteger.TWO.pow(63);

        assertThat(Stream.of(5, (short) 5, (byte) 5, BigInteger.valueOf(5), new AtomicLong(5))
                        .map(Values::of))
                .containsOnly(5L);
        assertThat(Values.of(huge)).isEqualTo(new BigDecimal(huge));
    }

    @Test
    @SuppressWarnings("JavaUtilDate")
    void javaTimesDoNotShiftWithTheJvmsZone() {
        ZonedDateTime paris = ZonedDateTime.parse("2025-07-01T09:00+02:00[Europe/Paris]");

        assertThat(Values.of(Timestamp.valueOf("2025-07-01 09:00:00.123456")))
                .isEqualTo(LocalDateTime.parse("2025-07-01T09:00:00.123456"));
        assertThat(Values.of(java.sql.Date.valueOf("0007-05-01"))).isEqualTo(LocalDate.of(7, 5, 1));
        assertThat(Values.text(new Time(Time.valueOf("09:00:00").getTime() + 250)))
                .isEqualTo("09:00:00.25");
        assertThat(Stream.of(new Date(0), Instant.EPOCH).map(Values::text)).containsOnly("1970-01-01T00:00:00Z");
        assertThat(Stream.of(paris, GregorianCalendar.from(paris)).map(Values::of))
                .containsOnly(paris.toOffsetDateTime());
    }

    @Test
    void textualObjectsBecomeStrings() throws SQLException {
        assertThat(Stream.of(
                                CharBuffer.wrap("a"),
                                'a',
                                new char[] {'a'},
                                URI.create("a"),
                                Optional.of("a"),
                                new SerialClob(new char[] {'a'}))
                        .map(Values::of))
                .containsOnly("a");
        assertThat(Values.of(DayOfWeek.FRIDAY)).isEqualTo("FRIDAY");
    }

    @Test
    void containersAreConvertedAllTheWayDown() throws SQLException {
        assertThat(Values.of(Map.of(1, Set.of(new int[] {2, 3})))).isEqualTo(Map.of("1", List.of(List.of(2L, 3L))));
        assertThat(Values.of(new Point[] {new Point(1, "a"), null}))
                .isEqualTo(Arrays.asList(Map.of("x", 1L, "label", "a"), null));
        assertThat(Values.of(ByteBuffer.wrap(new byte[] {1, 2}, 1, 1))).isEqualTo(new byte[] {2});
        assertThat(Values.of(new SerialBlob(new byte[] {2}))).isEqualTo(new byte[] {2});
    }

    @Test
    void whatWouldBeLostIsRefused() {
        assertThatThrownBy(() -> Values.of(new Object())).hasMessageContaining("java.lang.Object is not a value");
        assertThatThrownBy(() -> Values.of(Map.of(1, "a", "1", "b"))).hasMessageContaining("two keys");
    }

    @Test
    void storedHashesStayValid() {
        assertThat(hash()).isEqualTo(0x29240AB6155B9413L);
        assertThat(hash(null, "", "K\u00F6ln \u20AC", 42L, LocalDateTime.parse("2020-01-02T03:04:05.5")))
                .isEqualTo(0xC2D789E942ADC6AEL);
    }

    @Test
    void aHashTellsNullsOrderAndFieldBoundaries() {
        assertThat(List.of(
                        hash(),
                        hash((Object) null),
                        hash(""),
                        hash("\0"),
                        hash("null"),
                        hash("", ""),
                        hash(null, ""),
                        hash("", null),
                        hash("ab", "c"),
                        hash("a", "bc"),
                        hash("abc"),
                        hash("c", "ab"),
                        hash("abcd", ""),
                        hash("", "abcd")))
                .doesNotHaveDuplicates();
    }

    @Test
    void aValueHashesLikeItsText() {
        Random random = new Random(5);
        for (int type = 0; type < Samples.TYPES; type++) {
            Object value = Samples.value(type, random);

            assertThat(hash(value)).isEqualTo(hash(Values.text(value)));
        }
    }

    @Test
    void similarRowsDoNotCollide() {
        assertThat(IntStream.range(0, 200_000)
                        .mapToLong(i -> hash("id" + i % 500, "row " + i / 500))
                        .distinct()
                        .count())
                .isEqualTo(200_000);
    }

    @Test
    void aChangedBitFlipsEachBitOfTheHashHalfTheTime() {
        Random random = new Random(6);
        int[] flips = new int[Long.SIZE];
        for (int i = 0; i < 10_000; i++) {
            char[] text = Long.toString(random.nextLong()).toCharArray();
            long before = hash(new String(text));
            text[random.nextInt(text.length)] ^= (char) (1 << random.nextInt(Character.SIZE));
            BitSet.valueOf(new long[] {before ^ hash(new String(text))}).stream()
                    .forEach(bit -> flips[bit]++);
        }
        assertThat(Arrays.stream(flips)).allMatch(count -> count > 4700 && count < 5300);
    }

    private static long hash(Object... values) {
        return Values.hash(values);
    }
}
