package io.github.cameletl.script;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.cameletl.engine.Scripts;
import io.github.cameletl.value.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class BoundaryTest extends InSmallRun {

    static Stream<Object> values() {
        return Stream.of(
                "",
                "ünï\0\uD83D\uDE00",
                true,
                0L,
                4_400_000_000_123L,
                9_007_199_254_740_993L,
                Long.MIN_VALUE,
                new BigDecimal("19.99"),
                new BigDecimal("0.1234567890123456789012345"),
                new BigDecimal("123456789012345678901234567890"),
                new BigDecimal("1E-400"),
                LocalDate.of(2024, 2, 29),
                LocalDate.MAX,
                LocalTime.of(23, 59, 59, 123_456_789),
                LocalDateTime.of(1, 1, 1, 0, 0, 0, 1),
                OffsetDateTime.parse("1969-12-31T23:59:59.999999+05:45"),
                new byte[] {0, -1, 127},
                list(1L, null, Map.of("__proto__", list(new BigDecimal("1.00000000000000000001")))));
    }

    @ParameterizedTest
    @MethodSource("values")
    void aValuePassesThroughUnchanged(Object value) {
        run.row.put("v", value);
        assertGives("vals.v", value);
    }

    @Test
    void anyNumberPassesThroughUnchanged() {
        Scripts.Compiled script = run.host().compile(SmallRun.script("vals.v"));
        Random random = new Random(15);
        for (int i = 0; i < 3000; i++) {
            BigDecimal number = new BigDecimal(new BigInteger(1 + random.nextInt(90), random), random.nextInt(30) - 5);
            run.row.put("v", i % 2 == 0 ? number : number.negate());
            assertThat(new BigDecimal(Values.text(script.run()))).isEqualByComparingTo((BigDecimal) run.row.get("v"));
        }
    }

    @Test
    void numbersComeBackInTheirShortestForm() {
        run.row.put("f", 0.1f);
        assertGives(
                "[4400000000123, 2 ** 31, -0, 6 / 2, 0.1 + 0.2, 2e23, 5n, vals.f]",
                list(
                        4_400_000_000_123L,
                        1L << 31,
                        0L,
                        3L,
                        new BigDecimal("0.30000000000000004"),
                        new BigDecimal("200000000000000000000000"),
                        5L,
                        new BigDecimal("0.1")));
    }

    @Test
    void aLargeIntegerIsABigInt() {
        run.row.put("id", 9_007_199_254_740_993L);
        assertGives(
                "[vals.id + 1n, 'n' + vals.id, JSON.stringify(vals)]",
                list(9_007_199_254_740_994L, "n9007199254740993", "{\"id\":\"9007199254740993\"}"));
        assertRejects("vals.id + 1", "BigInt", "1n");
    }

    @Test
    void arithmeticOnALongDecimalIsExactOrAnError() {
        run.row.put("d", new BigDecimal("1000000000000000000.10"));
        assertGives("vals.d.plus(0.1).times('2').minus(1n).dividedBy(4)", new BigDecimal("499999999999999999.85"));
        assertGives(
                "[`${vals.d}`, vals.d.toFixed(1), vals.d.compareTo(1), vals.d.dividedBy(3, 1).toString()]",
                list("1000000000000000000.10", "1000000000000000000.1", 1L, "333333333333333333.4"));
        for (String script : List.of("vals.d + 1", "vals.d * 2", "vals.d > 0", "Number(vals.d)")) {
            assertRejects(script, "use plus, minus");
        }
        assertRejects("vals.d.dividedBy(3)", "no exact decimal form");
        assertRejects("vals.d.dividedBy(0)", "division by zero");
        assertRejects("vals.d.plus('1e999999999')", "at most 1000 digits");
    }

    @Test
    void aDateIsUsableAndKeepsItsTypeWhenItIsChanged() {
        LocalDateTime time = LocalDateTime.of(2024, 1, 31, 13, 5, 0, 123_456_000);
        run.row.put("t", time);
        run.row.put("d", time.toLocalDate());
        assertGives(
                "[vals.t.getFullYear(), vals.t.getHours(), vals.d < vals.t, 'on ' + vals.d, JSON.stringify([vals.t])]",
                list(2024L, 13L, true, "on 2024-01-31", "[\"" + Values.text(time) + "\"]"));
        assertGives("Starfish.FormatDate(vals.t, 'dd/MM/yy ffffff')", "31/01/24 123456");
        assertGives(
                "[vals.t, vals.d].map(date => (date.setDate(32), date))",
                list(time.plusDays(1), LocalDate.of(2024, 2, 1)));
        assertGives("new Date(1000)", OffsetDateTime.parse("1970-01-01T00:00:01Z"));
    }

    @Test
    void collectionsBecomeListsMapsAndBytes() {
        assertGives(
                "[new Set([1]), new Map([[2, [3]]]), new Int16Array([4]), {a: undefined, b: [[5]]}.b, [undefined]]",
                list(list(1L), Map.of("2", list(3L)), list(4L), list(list(5L)), list((Object) null)));
        assertGives("new Uint8Array([1, 2, 255]).subarray(1)", new byte[] {2, -1});
    }

    @Test
    void aScriptCannotChangeTheRowsBytes() {
        run.row.put("b", new byte[] {1});
        assertGives("vals.b[0] = 9; vals.b[0]", 1L);
    }

    @Test
    void whatIsNoValueRejectsTheRow() {
        assertRejects("'a' * 2", "job.etl.yaml:10", "NaN");
        assertRejects("[1 / 0]", "Infinity");
        assertRejects("new Date('never')", "invalid Date");
        assertRejects("Promise.resolve(1)", "promise");
        assertRejects("const a = []; a.push(a); a", "contains itself");
        assertRejects("Starfish.SaveSetting('a', NaN)", "NaN");
    }

    @Test
    void valsIsTheRowUnderAnyFieldNames() {
        run.row.put("First Name", "Ann");
        run.row.put("length", 2L);
        run.row.put("note", null);
        assertGives(
                "[vals['First Name'], vals.first_name, vals.length, vals.note, 'note' in vals, 'x' in vals]",
                list("Ann", "Ann", 2L, null, true, false));
        assertGives("JSON.stringify(vals)", "{\"First Name\":\"Ann\",\"length\":2,\"note\":null}");
        assertGives("vals", run.row);
        assertRejects("vals.notes", "no field \"notes\"; it has First Name, length, note");
        assertRejects("vals.note = 1", "vals cannot be changed");
        assertRejects("vals.other = 1", "vals cannot be changed");
    }
}
