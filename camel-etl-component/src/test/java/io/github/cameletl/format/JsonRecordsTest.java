package io.github.cameletl.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.cameletl.engine.Rows;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JsonRecordsTest extends InFolder {

    private static final String SHOP = """
            {"meta": {"data": [{"id": 0}]}, "min": 2,
             "data": [
              {"id": 1, "to": {"city": "Köln"}, "lines": [{"n": 1}, {"n": 2}]},
              {"id": 2, "to": null, "lines": []},
              {"id": 3, "lines": [{"n": 3}]}]}
            """;

    private Path json(String text) {
        return save("in.json", text);
    }

    private List<Object> firstColumn(String path) {
        return table(json(SHOP), "path: \"" + path + "\"").stream()
                .skip(1)
                .<Object>map(row -> ((List<?>) row).get(0))
                .toList();
    }

    @Test
    void numbersKeepEveryDigitAndALateFieldIsKept() {
        assertThat(table(json("\uFEFF[{\"a\":12345678901234567.89},\r\n{\"b\":[1,{\"c\":\"\"}],\"a\":19.90}]"), ""))
                .containsExactly(
                        row("a", "b"),
                        row(new BigDecimal("12345678901234567.89"), null),
                        row(new BigDecimal("19.90"), List.of(1L, Map.of("c", ""))));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            $.data                    | [1, 2, 3]
            data[*]                   | [1, 2, 3]
            $['data'][1]              | [2]
            $.data[*].lines           | [1, 2, 3]
            $.data[*].lines[*]        | [1, 2, 3]
            $.data[1].lines           | []
            $.data[*].to              | [Köln]
            $.data[*].id              | [1, 2, 3]
            $.data[?(@.id > 1)]       | [2, 3]
            $.data[?(@.id > 2)].lines | [3]
            $.data[?(@.id > $.min)]   | [3]
            $.data[-1:]               | [3]
            $..lines[*]               | [1, 2, 3]
            """)
    void aPathPicksTheRecords(String path, String expected) {
        assertThat(firstColumn(path)).hasToString(expected);
    }

    @Test
    void nestedFieldsArePickedByPath() {
        String options = "path: data, fields: {to: $.to.city, lines: '$.lines[*].n', big: '$.lines[?(@.n > 1)].n'}";
        assertThat(table(json(SHOP), options))
                .containsExactly(
                        row("id", "to", "lines", "big"),
                        row(1L, "Köln", row(1L, 2L), row(2L)),
                        row(2L, null, row(), row()),
                        row(3L, null, row(3L), row(3L)));
    }

    @Test
    void anEnvelopeIsOpenedOnlyWhenItHoldsNothingElse() {
        assertThat(table(json("{\"rows\": [{\"a\": 1}]}"), "")).containsExactly(row("a"), row(1L));
        assertThat(table(json("{\"a\": 1, \"tags\": [2]}"), "")).containsExactly(row("a", "tags"), row(1L, row(2L)));
        assertThat(table(json("{\"rows\": []}"), "")).containsExactly(row());
        assertRefused(json(SHOP), "", "Set \"path\" to $ or to $.data");
    }

    @Test
    void aPathThatLeadsNowhereIsNotAnEmptyOrigin() {
        assertRefused(json(SHOP), "path: $.dtaa", "has nothing at $.dtaa");
        assertRefused(json(SHOP), "path: '$.data[?(@.id >'", "is not a JSONPath");
        assertRefused(json(" "), "", "is empty");
        assertThat(table(json("{\"data\": []}"), "path: '$.data[*].lines'")).containsExactly(row());
    }

    @Test
    void brokenJsonFailsWithItsPositionBeforeTheFirstRow() {
        assertThatThrownBy(() -> open(json("[{\"a\":1},\n{\"a\":2,]"), ""))
                .hasMessageContaining("in.json line 2, column 8");
        assertRefused(json("[{\"a\":1},\n{\"a\":"), "", "line 2", "ends too soon");
        assertRefused(json("[{\"a\":1,\"a\":2}]"), "", "line 1", "twice");
        assertRefused(json("[{\"a\":1},\n7]"), "", "line 2: record 2 is not an object");
        assertRefused(save("in.json", "[\n\"ö\"]".getBytes(StandardCharsets.ISO_8859_1)), "", "line 2", "charset");
    }

    @Test
    void depthAndSizeHaveLimitsThatAFilterDoesNotMeet() {
        assertRefused(json("[".repeat(100_000)), "", "more than 500 deep");
        Path large = json("{\"d\":[" + ("{\"n\":1,\"t\":\"" + "x".repeat(100_000) + "\"},").repeat(90) + "{\"n\":2}]}");
        assertRefused(large, "path: $..n", "more than 8388608 characters");
        assertThat(table(large, "path: '$.d[?(@.n == 2)]'")).containsExactly(row("n"), row(2L));
    }

    @Test
    void rowsTellTheirLineAndTheProgress() {
        try (Rows rows = open(json(SHOP), "path: data")) {
            assertThat(rows.next().line()).isEqualTo(3);
            assertThat(rows.progress()).isEqualTo(1.0 / 3);
        }
    }
}
