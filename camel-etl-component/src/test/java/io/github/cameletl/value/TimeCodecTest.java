package io.github.cameletl.value;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.cameletl.job.Mapping.Option;
import io.github.cameletl.value.ColumnType.Kind;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TimeCodecTest {

    private static final Column DATE = Column.of(Kind.DATE);
    private static final Column TIME = Column.of(Kind.TIME);
    private static final Column TIMESTAMP = Column.of(Kind.TIMESTAMP);
    private static final Column INSTANT = Column.of(Kind.INSTANT);

    @ParameterizedTest
    @ValueSource(
            strings = {
                " 2026-03-04 ",
                "2026/03/04",
                "2026.3.4",
                "20260304",
                "4 Mar 2026",
                "March 4, 2026",
                "04-Mar-2026",
                "04MAR2026",
                "Mar. 4th 2026",
                "4th of March, 2026",
                "2026-Mar-04",
                "Wednesday, 4 March 2026",
                "2026\u5E743\u67084\u65E5",
                "2026-03-04 00:00:00.000",
                "2026-03-04T00:00:00Z",
                "Mar  4 2026 12:00AM"
            })
    void unambiguousDatesNeedNoOption(String text) {
        assertThat(DATE.convert(text)).isEqualTo(LocalDate.of(2026, 3, 4));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            31.12.2026 | 2026-12-31 00:00:00
            03/03/2026 | 2026-03-03 00:00:00
            1 APRIL 2026 | 2026-04-01 00:00:00
            5/19/2006 0:00:00 | 2006-05-19 00:00:00
            19-5-2006 12:30 am | 2006-05-19 00:30:00
            May 19, 2006 at 12:30\u202FPM | 2006-05-19 12:30:00
            May 19, 2006, 3 p.m. | 2006-05-19 15:00:00
            2025-07-01T09:00 | 2025-07-01 09:00:00
            2025-07-01 09:00:00.123456 | 2025-07-01 09:00:00.123456
            2025-07-01 09:00:00,500000000000 | 2025-07-01 09:00:00.5
            20250701090001 | 2025-07-01 09:00:01
            0007-05-01 | 0007-05-01 00:00:00
            1582-10-10 | 1582-10-10 00:00:00
            2024-02-29 23:59:59 | 2024-02-29 23:59:59
            """)
    void aTimestampKeepsItsDigits(String text, String timestamp) {
        assertThat(TIMESTAMP.text(text)).isEqualTo(timestamp);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2025-07-01 09:00+02", "2025-07-01T09:00:00+02:00", "2025-07-01 01:30:00-05:30",
                        "2025-07-01 09:00:00 +0200",
                "20250701T070000Z", "Tue, 01 Jul 2025 07:00:00 GMT", "2025-07-01 9:00 AM UTC+2",
                        "2025-07-01 06:30 -00:30",
                "2025-07-01T09:00+02:00[Europe/Paris]", "2025-07-01 07:00:00"
            })
    void anInstantComesInUtc(String text) {
        assertThat(INSTANT.convert(text)).isEqualTo(OffsetDateTime.parse("2025-07-01T07:00Z"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2026-02-29",
                "2026-04-31",
                "2026-13-01",
                "2026-00-10",
                "31/31/2026",
                "0/5/2026",
                "2026-03/04",
                "2026-03",
                "2026-03-04 24:00:00",
                "2026-03-04 23:59:60",
                "2026-03-04 13:00 PM",
                "2026-03-04 10",
                "2026-03-04 10:00 CST",
                "2026-03-04-05:00",
                "2026-03-04 10:00:00+19:00",
                "2026-03-04 10:00:00.1234567891",
                "Monday, 4 March 2026",
                "2026-03-04T10:00[Europe/Paris]",
                "4 Mars 2026",
                "04032026",
                "1772582400",
                "45000",
                "0000-01-01",
                "10:15:00",
                "0001-01-01T00:00:00+01:00",
                "soon"
            })
    void anythingElseIsRefused(String text) {
        INSTANT.refuses(text);
    }

    @Test
    void theOrderOfDayAndMonthIsNeverGuessed() {
        for (String text : List.of("03/04/2026", "3.4.2026", "03-04-2026 10:00")) {
            TIMESTAMP.refuses(text).hasMessageContainingAll("ambiguous", "locale", "dateFormat");
        }
        DATE.with("locale", "en").refuses("03/04/2026").hasMessageContaining("ambiguous");
        DATE.with("locale", "ja-JP").refuses("03/04/2026").hasMessageContaining("ambiguous");
    }

    @Test
    void theCenturyIsNeverGuessed() {
        for (String text : List.of("31/12/85", "04-Mar-26", "26-03-04")) {
            DATE.with("locale", "en-GB").refuses(text).hasMessageContainingAll("two digits", "dateFormat");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "en-US,03/04/2026,2026-03-04", "en-GB,03/04/2026,2026-04-03", "de,3. 4. 2026,2026-04-03",
        "de-DE,4. M\u00E4rz 2026,2026-03-04", "fr,mar. 3 f\u00E9vr. 2026,2026-02-03",
                "es,4 de marzo de 2026,2026-03-04",
        "tr,4 N\u0130SAN 2026,2026-04-04", "de-DE,2026-03-04,2026-03-04"
    })
    void aLocaleSettlesOrderAndNames(String locale, String text, LocalDate date) {
        assertThat(DATE.with("locale", locale).convert(text)).isEqualTo(date);
    }

    @Test
    void aLocaleIsFollowedStrictly() {
        DATE.with("locale", "en-US").refuses("31/12/2026").hasMessageContaining("month first");
    }

    @ParameterizedTest
    @CsvSource({
        "dd/MM/yyyy,03/04/2026,2026-04-03T00:00:00Z",
        "dd/MM/yyyy,03/04/2026 10:15,2026-04-03T10:15:00Z",
        "dd/MM/yyyy,2026-03-04,2026-03-04T00:00:00Z",
        "yyyy-dd-MM,2026-03-04,2026-04-03T00:00:00Z",
        "dd-MMM-yy,04-MAR-26,2026-03-04T00:00:00Z",
        "M/d/uuuu h:mm a,3/4/2026 1:05 pm,2026-03-04T13:05:00Z",
        "ddMMyyyy HH,03042026 10,2026-04-03T10:00:00Z",
        "yyyyDDD,2026032,2026-02-01T00:00:00Z",
        "d.M.yyyy HH:mm XXX,3.4.2026 10:00 +02:00,2026-04-03T08:00:00Z",
        "d.M.yyyy HH:mm VV,3.4.2026 10:00 Europe/Paris,2026-04-03T08:00:00Z"
    })
    void aDateFormatSettlesTheRest(String pattern, String text, String instant) {
        assertThat(INSTANT.with("dateFormat", pattern).text(text)).isEqualTo(instant);
    }

    @ParameterizedTest
    @CsvSource({
        "dd/MM/yyyy,04/13/2026",
        "dd/MM/yyyy,4/13/2026",
        "dd/MM/yyyy,30/02/2026",
        "dd/MM/yy,03/04/2026",
        "d/M/yyyy,3/4/26",
        "yyyy-dd-MM,2026-03-25",
        "ddMMyy,030420261015"
    })
    void aDateFormatIsFollowedStrictly(String pattern, String text) {
        TIMESTAMP.with("dateFormat", pattern).refuses(text).hasMessageContaining(pattern);
    }

    @Test
    void aMappingsDateFormatReplacesTheOrigins() {
        Codec codec =
                Codec.of(DATE.type(), DATE.with("dateFormat", "dd/MM/yyyy").format(), "MM/dd/yyyy", Set.of());

        assertThat(codec.convert("03/04/2026")).isEqualTo(LocalDate.of(2026, 3, 4));
    }

    @Test
    void timeZoneRelatesWallClocksToInstants() {
        Column berlin = INSTANT.with("timeZone", "Europe/Berlin");

        assertThat(berlin.text("2025-07-01 09:00:00")).isEqualTo("2025-07-01T07:00:00Z");
        assertThat(berlin.text("2025-01-01")).isEqualTo("2024-12-31T23:00:00Z");
        assertThat(berlin.text("2025-07-01 09:00:00Z")).isEqualTo("2025-07-01T09:00:00Z");
        assertThat(TIMESTAMP.text("2025-07-01 09:00:00+02")).isEqualTo("2025-07-01 07:00:00");
        assertThat(TIMESTAMP.with("timeZone", "-04:00").text(Instant.EPOCH)).isEqualTo("1969-12-31 20:00:00");
    }

    @Test
    void aTimeThatTheClocksSkipOrRepeatIsNoInstant() {
        Column berlin = INSTANT.with("timeZone", "Europe/Berlin");

        berlin.refuses("2026-03-29 02:30:00").hasMessageContaining("does not exist in Europe/Berlin");
        berlin.refuses("2026-10-25 02:30:00").hasMessageContaining("occurs twice in Europe/Berlin");
        assertThat(TIMESTAMP.with("timeZone", "Europe/Berlin").text("2026-03-29 02:30:00"))
                .isEqualTo("2026-03-29 02:30:00");
    }

    @Test
    void theFinerPartOfATimeGoesOnlyWhenAskedAndNeverCarries() {
        Column seconds = Column.of(Kind.TIMESTAMP, 0, 0);
        String late = "2025-12-31 23:59:59.6";

        seconds.refuses(late).hasMessageContaining("round: true");
        DATE.refuses(late).hasMessageContaining("round: true");
        Column.of(Kind.INSTANT, 0, 6).refuses(Instant.ofEpochSecond(0, 1));
        assertThat(seconds.with(Option.ROUND).text(late)).isEqualTo("2025-12-31 23:59:59");
        assertThat(DATE.with(Option.ROUND).text(late)).isEqualTo("2025-12-31");
        assertThat(Column.of(Kind.TIME, 0, 3).with(Option.ROUND).text("23:59:59.9999"))
                .isEqualTo("23:59:59.999");
    }

    @ParameterizedTest
    @ValueSource(strings = {"0000-00-00", "0000-00-00 00:00:00.000", "00000000", "00.00.0000"})
    void aZeroDateIsNullOnlyWhenAsked(String zero) {
        Column lenient = DATE.with(Option.ZERO_DATE_AS_NULL);

        DATE.refuses(zero).hasMessageContaining("zeroDateAsNull: true");
        assertThat(lenient.convert(zero)).isNull();
        assertThat(lenient.convert("0007-05-01")).isEqualTo(LocalDate.of(7, 5, 1));
        lenient.refuses("2020-00-00");
    }

    @Test
    void aTimeOfDayHasNeitherDateNorOffset() {
        assertThat(Stream.of("00:00:00", "9:05", "1:02:03.50 PM").map(TIME::text))
                .containsExactly("00:00:00", "09:05:00", "13:02:03.5");
        assertThat(TIME.with("dateFormat", "dd/MM/yyyy").text("9:05")).isEqualTo("09:05:00");
        List.of("25:00", "10:00:00+02", "930", "2026-03-04 10:00:00", LocalDate.EPOCH)
                .forEach(TIME::refuses);
    }

    @Test
    void typedValuesAreHeldToTheSameRules() {
        assertThat(DATE.convert(20260304)).isEqualTo(LocalDate.of(2026, 3, 4));
        assertThat(DATE.convert(LocalDate.EPOCH.atStartOfDay())).isEqualTo(LocalDate.EPOCH);
        List.of(LocalDate.MAX, OffsetDateTime.MIN, 45000L, true).forEach(INSTANT::refuses);
    }
}
