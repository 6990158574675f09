package io.github.cameletl.value;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.cameletl.job.Mapping.Option;
import io.github.cameletl.value.ColumnType.Kind;
import io.github.cameletl.value.ColumnType.Trait;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.text.NumberFormat;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class NumberCodecTest {

    private static final Column DECIMAL = Column.of(Kind.DECIMAL);
    private static final Column DOUBLE = Column.of(Kind.DOUBLE);
    private static final Column FLOAT = Column.of(Kind.FLOAT);

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            +5 | 5
            " 007\u00A0" | 7
            19.90 | 19.90
            12345678901234567.89 | 12345678901234567.89
            1,234,567.89 | 1234567.89
            1,234,567 | 1234567
            1.234.567 | 1234567
            12,34,567.5 | 1234567.5
            1.234,56 | 1234.56
            1 234,5 | 1234.5
            1\u202F234,567 | 1234.567
            1'234.50 | 1234.50
            12,5 | 12.5
            0,123 | 0.123
            1234,567 | 1234.567
            1.234 | 1.234
            .5 | 0.5
            5. | 5
            1e3 | 1000
            1,234E-02 | 0.01234
            (12.50) | -12.50
            12.50- | -12.50
            \u22125 | -5
            """)
    void unambiguousSpellingsNeedNoOption(String text, BigDecimal amount) {
        assertThat(DECIMAL.convert(text)).isEqualTo(amount);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "12x",
                "five",
                "-",
                ".",
                "()",
                "--5",
                "(-5)",
                "-5-",
                "1.2.3",
                "1,23,4",
                "1,2345.6",
                "0,123,456",
                "1,234.567,8",
                "1 2",
                "1,234 567",
                "5,",
                "1e",
                "e5",
                "1e1.5",
                "0x10",
                "1d",
                "$5",
                "5%",
                "NaN",
                "1_000",
                "\u0663",
                "31.12.2026"
            })
    void anythingElseIsNotANumber(String text) {
        DECIMAL.refuses(text).hasMessageContaining("is not a number");
    }

    @Test
    void aLoneGroupOfThreeNeedsALocale() {
        for (String text : List.of("1,234", "-19,582", "(100,000)")) {
            DECIMAL.refuses(text).hasMessageContainingAll("ambiguous", "locale");
        }
        assertThat(DECIMAL.with("locale", "en-US").text("1,234")).isEqualTo("1234");
        assertThat(DECIMAL.with("locale", "de_DE").text("1,234")).isEqualTo("1.234");
    }

    @Test
    void semicolonsPutADotBeforeThreeDigitsInDoubt() {
        Column column = DECIMAL.with("delimiter", ";");

        for (String text : List.of("1.234", "-123.000", "12.345-")) {
            column.refuses(text).hasMessageContainingAll("ambiguous", "locale");
        }
        for (String text : List.of("0.234", "1234.567", "1.23", "1.2345")) {
            assertThat(column.text(text)).isEqualTo(text);
        }
        assertThat(column.with("locale", "de").text("1.234")).isEqualTo("1234");
        assertThat(column.with("locale", "en").text("1.234")).isEqualTo("1.234");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"de-DE|1.5", "de-DE|1,234.56", "en-US|12,5", "en-US|1.234,56", "fr|1.234"})
    void aLocaleIsFollowedStrictly(String locale, String text) {
        DECIMAL.with("locale", locale).refuses(text).hasMessageContaining("locale " + locale);
    }

    @ParameterizedTest
    @ValueSource(strings = {"en-US", "en-IN", "de-DE", "de-AT", "de-CH", "fr-FR", "sv-SE", "pt-BR", "ru", "tr-TR"})
    void whatALocaleWritesIsReadRightlyOrRefusedAsAmbiguous(String locale) {
        NumberFormat writer = NumberFormat.getInstance(Locale.forLanguageTag(locale));
        writer.setMaximumFractionDigits(5);
        Codec told = DECIMAL.with("locale", locale).codec();
        Codec untold = DECIMAL.with("delimiter", ";").codec();
        Random random = new Random(4);
        for (int i = 0; i < 500; i++) {
            BigDecimal amount = BigDecimal.valueOf(random.nextLong() >> random.nextInt(20, 64), random.nextInt(5));
            String text = writer.format(amount);

            assertThat((BigDecimal) told.convert(text)).isEqualByComparingTo(amount);
            try {
                assertThat((BigDecimal) untold.convert(text)).isEqualByComparingTo(amount);
            } catch (BadValue e) {
                assertThat(e).hasMessageContaining("ambiguous");
            }
        }
    }

    @ParameterizedTest
    @CsvSource({
        "8,false,-128,127",
        "8,true,0,255",
        "32,false,-2147483648,2147483647",
        "32,true,0,4294967295",
        "64,false,-9223372036854775808,9223372036854775807",
        "0,true,0,9223372036854775807"
    })
    void anIntegerStaysWithinItsBits(int bits, boolean unsigned, BigInteger min, BigInteger max) {
        Column column = unsigned ? Column.of(Kind.INTEGER, bits, 0, Trait.UNSIGNED) : Column.of(Kind.INTEGER, bits, 0);

        assertThat(column.convert(min.toString())).isEqualTo(min.longValue());
        assertThat(column.convert(max.toString())).isEqualTo(max.longValue());
        column.refuses(min.subtract(BigInteger.ONE).toString()).hasMessageContaining(min + " to " + max);
        column.refuses(max.add(BigInteger.ONE));
    }

    @Test
    void anIntegerTakesAnyWholeAmount() {
        Column column = Column.of(Kind.INTEGER);

        for (Object five : List.of("5.0", "0.5e1", 5.0, 5f, 5, new BigDecimal("5.00"))) {
            assertThat(column.convert(five)).isEqualTo(5L);
        }
        column.refuses("2.5").hasMessageContainingAll("not a whole number", "round: true");
        List.of(Double.NaN, LocalDate.EPOCH, new byte[1], "true").forEach(column::refuses);
        assertThat(column.with(Option.ROUND).convert(2.5)).isEqualTo(3L);
        assertThat(column.with(Option.ROUND).convert("-2.5")).isEqualTo(-3L);
    }

    @Test
    void aOneByteIntegerHoldsFlagsAndStatusCodes() {
        assertThat(Stream.of("true", "No", false, "3", -1).map(Column.of(Kind.INTEGER, 8, 0)::convert))
                .containsExactly(1L, 0L, 0L, 3L, -1L);
    }

    @Test
    void aDecimalComesAtItsColumnsScaleOrNotAtAll() {
        Column column = Column.of(Kind.DECIMAL, 3, 1);

        assertThat(Stream.of("1.50", 5L, 0.1, "-99.9", "0").map(column::text))
                .containsExactly("1.5", "5.0", "0.1", "-99.9", "0.0");
        column.refuses("1.550").hasMessageContainingAll("2 decimal places, limit 1", "round: true");
        column.refuses("100").hasMessageContaining("3 digits before the point, limit 2");
        assertThat(column.with(Option.ROUND).text("1.25")).isEqualTo("1.3");
        column.with(Option.ROUND).refuses("99.95");
        Column.of(Kind.DECIMAL, 3, 1, Trait.UNSIGNED).refuses("-1").hasMessageContaining("unsigned");
    }

    @Test
    void aDecimalsScaleMayBeNegativeOrFloat() {
        Column hundreds = Column.of(Kind.DECIMAL, 2, -2);
        Column floating = Column.of(Kind.DECIMAL, 3, ColumnType.ANY_SCALE);

        assertThat(hundreds.text("9900")).isEqualTo("9900");
        List.of("9950", "10000").forEach(hundreds::refuses);
        assertThat(Stream.of("123", "0.00123", "1.2300").map(floating::text)).containsExactly("123", "0.00123", "1.23");
        List.of("1234", "1.234").forEach(floating::refuses);
        assertThat(floating.with(Option.ROUND).text("9.999")).isEqualTo("10.0");
    }

    @Test
    void aDecimalStoredAsADoubleMustComeBack() {
        Column column = Column.of(Kind.DECIMAL, 0, ColumnType.ANY_SCALE, Trait.STORED_AS_DOUBLE);

        for (String text : List.of("19.90", "9223372036854775807", "9007199254740993.00", "0.30000000000000004")) {
            assertThat(column.text(text)).isEqualTo(text);
        }
        List.of("12345678901234567.89", "9223372036854775809", "1e400", "1e-400")
                .forEach(column::refuses);
        assertThat(column.with(Option.ROUND).text("12345678901234567.89")).isEqualTo("12345678901234568");
    }

    @ParameterizedTest
    @EnumSource(names = {"INTEGER", "DECIMAL", "DOUBLE", "FLOAT"})
    void hugeNumbersAreRefusedWithoutBeingWorkedOut(Kind kind) {
        for (Object huge : List.of(
                "1e999999999",
                "1e-999999999",
                "1e99999999999999",
                "9".repeat(1_000_000),
                new BigDecimal("1e999999999"))) {
            Column.of(kind, 0, 2).with(Option.ROUND).refuses(huge).hasMessageContaining("more than 1000 digits");
        }
    }

    @Test
    void floatingPointTakesDigitsThatComeBack() {
        assertThat(Stream.of("0.1", "0.10000000000000001", "1.000000000000000056e-01", 0.1f)
                        .map(DOUBLE::convert))
                .containsOnly(0.1);
        assertThat(Stream.of("0.1", "0.100000001", 0.1, (double) 0.1f).map(FLOAT::convert))
                .containsOnly(0.1f);
        assertThat(DOUBLE.convert("4.9e-324")).isEqualTo(Double.MIN_VALUE);
        assertThat(DOUBLE.text("-0.0")).isEqualTo("-0");
    }

    @Test
    void floatingPointRefusesToLoseDigits() {
        DOUBLE.refuses(9007199254740993L).hasMessageContainingAll("\"9007199254740992\"", "round: true");
        List.of("12345678901234567.89", "1e309", "1e-400", "1.2345e-323").forEach(DOUBLE::refuses);
        List.of("16777217", Math.PI, 1e39, 1e-50).forEach(FLOAT::refuses);
        assertThat(FLOAT.with(Option.ROUND).convert(Math.PI)).isEqualTo((float) Math.PI);
        FLOAT.with(Option.ROUND).refuses("1e39").hasMessageContaining("range");
    }

    @Test
    void notANumberAndInfinityFitOnlyWhereTheColumnHoldsThem() {
        assertThat(Stream.of("NaN", "-INF", Double.POSITIVE_INFINITY).map(FLOAT::text))
                .containsExactly("NaN", "-Infinity", "Infinity");
        List.of("NaN", Float.NEGATIVE_INFINITY).forEach(Column.of(Kind.DOUBLE, 0, 0, Trait.FINITE)::refuses);
        List.of("-1", -1.0).forEach(Column.of(Kind.DOUBLE, 0, 0, Trait.UNSIGNED)::refuses);
    }
}
