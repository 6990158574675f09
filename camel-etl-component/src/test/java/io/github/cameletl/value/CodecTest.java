package io.github.cameletl.value;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.cameletl.job.InvalidJobException;
import io.github.cameletl.job.Mapping;
import io.github.cameletl.value.ColumnType.Kind;
import java.math.BigDecimal;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class CodecTest {

    @ParameterizedTest
    @EnumSource(Kind.class)
    void blankTextIsNullExceptInText(Kind kind) {
        for (String blank : List.of("", " \t")) {
            assertThat(Column.of(kind).convert(blank)).isEqualTo(kind == Kind.TEXT || kind == Kind.ANY ? blank : null);
        }
        assertThat(Column.of(kind).convert(null)).isNull();
    }

    @Test
    void aValueComesBackFromItsText() {
        List<Kind> kinds = List.of(
                Kind.INTEGER,
                Kind.DECIMAL,
                Kind.DOUBLE,
                Kind.FLOAT,
                Kind.BOOLEAN,
                Kind.DATE,
                Kind.TIME,
                Kind.TIMESTAMP,
                Kind.INSTANT,
                Kind.UUID,
                Kind.BINARY);
        Random random = new Random(2);
        for (int type = 0; type < kinds.size(); type++) {
            Codec codec = Column.of(kinds.get(type)).codec();
            for (int i = 0; i < 1000; i++) {
                Object value = Samples.value(type, random);
                Object back = codec.convert(Values.text(value));
                Object expected =
                        value instanceof OffsetDateTime time ? time.withOffsetSameInstant(ZoneOffset.UTC) : value;

                assertThat(Values.same(back, expected))
                        .as("%s came back as %s", value, back)
                        .isTrue();
            }
        }
    }

    @ParameterizedTest
    @EnumSource(Kind.class)
    void anyValueIsRefusedOrConvertedOnceAndForAll(Kind kind) {
        Random random = new Random(3);
        Column column = Column.of(kind);
        int converted = 0;
        for (Column variant : List.of(
                column,
                column.with("locale", "de-DE"),
                column.with("dateFormat", "d/M/yyyy").with("timeZone", "America/New_York"),
                Column.of(kind, 16, 2).with(Mapping.Option.ROUND))) {
            Codec codec = variant.codec();
            for (int i = 0; i < 2000; i++) {
                Object value = Samples.value(random.nextInt(2 * Samples.TYPES), random);
                Object result;
                try {
                    result = codec.convert(value);
                } catch (BadValue e) {
                    assertThat(e.getMessage()).contains("; ").hasSizeLessThan(240);
                    continue;
                }
                converted++;
                assertThat(codec.convert(result)).as("%s", value).isEqualTo(result);
            }
        }
        assertThat(converted).isGreaterThan(100);
    }

    @ParameterizedTest
    @CsvSource({"TRUE,False", "Yes,NO", "y,N", "T,f", "ON,off", "1,0"})
    void booleansAreReadInAnyCase(String yes, String no) {
        assertThat(Column.of(Kind.BOOLEAN).convert(" " + yes)).isEqualTo(true);
        assertThat(Column.of(Kind.BOOLEAN).convert(no)).isEqualTo(false);
    }

    @Test
    void aStatusCodeDoesNotCollapseToTrue() {
        Column flag = Column.of(Kind.BOOLEAN);

        assertThat(flag.convert(1L)).isEqualTo(true);
        assertThat(flag.convert(new BigDecimal("0.00"))).isEqualTo(false);
        List.of(3L, -1L, 0.5, Double.NaN, "maybe").forEach(flag::refuses);
    }

    @Test
    void binaryTextMustBeMarkedAsHex() {
        Column bytes = Column.of(Kind.BINARY, 2, 0);

        assertThat(bytes.convert("0xCAfe")).isEqualTo(new byte[] {(byte) 0xCA, (byte) 0xFE});
        assertThat(bytes.convert("\\x")).isEqualTo(new byte[0]);
        List.of("cafe", "0xabc", "\\xzz", 5L).forEach(bytes::refuses);
        bytes.refuses(new byte[3]).hasMessageStartingWith("3 bytes, limit 2");
    }

    @Test
    void aUuidHasAllItsDigits() {
        UUID id = UUID.fromString("f23e4567-e89b-12d3-a456-426614174000");
        Column column = Column.of(Kind.UUID);

        assertThat(column.convert("{F23E4567-E89B-12D3-A456-426614174000}")).isEqualTo(id);
        assertThat(column.convert("f23e4567e89b12d3a456426614174000")).isEqualTo(id);
        assertThat(column.convert(Column.of(Kind.BINARY, 16, 0).convert(id))).isEqualTo(id);
        List.of("1-2-3-4-5", "g23e4567e89b12d3a456426614174000", new byte[15], 1L)
                .forEach(column::refuses);
    }

    @Test
    void aRefusalQuotesLittleAndNothingThatATerminalObeys() {
        Column.of(Kind.INTEGER)
                .refuses("a\u001B[2J\n\0\u202E" + "x".repeat(10_000))
                .hasMessageStartingWith("\"a\\u001B[2J\\n\\u0000\\u202E" + "x".repeat(16) + "...\" is not a number;");
    }

    @ParameterizedTest
    @CsvSource({
        "locale,german",
        "locale,en-UK",
        "locale,de DE",
        "locale,''",
        "timeZone,Mars/Olympus",
        "timeZone,CST",
        "dateFormat,dd/bb/yyyy",
        "dateFormat,YYYY-MM-dd",
        "dateFormat,yyyy-mm-dd",
        "dateFormat,dd/MM",
        "dateFormat,yyyy-MM-dd hh:mm",
        "dateFormat,''"
    })
    void aBadOptionIsRefusedBeforeAnyRow(String option, String value) {
        assertThatThrownBy(Column.of(Kind.TEXT).with(option, value)::codec)
                .isInstanceOf(InvalidJobException.class)
                .hasMessageStartingWith(option + " \"" + value + "\"");
    }
}
