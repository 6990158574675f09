package io.github.cameletl.origin;

import static io.github.cameletl.origin.Reading.CONTEXT;
import static io.github.cameletl.origin.Reading.names;
import static io.github.cameletl.origin.Reading.row;
import static io.github.cameletl.origin.Reading.rows;
import static io.github.cameletl.origin.Reading.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.cameletl.engine.Row;
import io.github.cameletl.engine.RowSource;
import io.github.cameletl.job.Format;
import io.github.cameletl.value.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PublicCsvTest {

    private static final Path DATA = Path.of(System.getProperty("etl.root")).resolveSibling("shared/data");

    @BeforeEach
    void needsTheData() {
        assumeTrue(Files.isDirectory(DATA), "the public data sets are absent");
    }

    private static RowSource source(String file) {
        return new FileOrigin(CONTEXT, DATA.resolve(file), Format.DEFAULT);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "comma_in_quotes",
                "empty",
                "empty_crlf",
                "escaped_quotes",
                "json",
                "newlines",
                "newlines_crlf",
                "quotes_and_newlines",
                "simple",
                "simple_crlf",
                "utf8"
            })
    void csvSpectrumGivesItsExpectedValues(String name) throws IOException {
        List<Object> expected = new ArrayList<>();
        for (Object item : (List<?>) Json.read(Files.readString(DATA.resolve("csv-spectrum/json/" + name + ".json")))) {
            Map<?, ?> record = (Map<?, ?>) item;
            if (expected.isEmpty()) {
                expected.add(List.copyOf(record.keySet()));
            }
            expected.add(List.copyOf(record.values()));
        }
        assertThat(table(source("csv-spectrum/csvs/" + name + ".csv"))).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({
        "FY09_EDU_Recipients_by_State.csv, 9, State Name, 52, 2, 'ALABAMA', 8, '12,426'",
        "Datagov_FY10_EDU_recp_by_State.csv, 9, State Name, 55, 4, 'ALABAMA', 8, '19,582'",
        "ks_1033_data.csv, 14, state, 1575, 2, KS, 4, 'RIFLE,5.56 MILLIMETER'",
        "testxlsx_converted.csv, 8, text, 5, 2, Chicago Reader, 5, 1971-01-01T04:14:00"
    })
    void messyFilesNeedNoOptions(
            String file,
            int width,
            String firstName,
            int count,
            long firstLine,
            String firstValue,
            int column,
            String value) {
        RowSource source = source("messy-csvkit/" + file);
        List<Row> rows = rows(source);
        assertThat(names(source)).hasSize(width).startsWith(firstName);
        assertThat(rows).hasSize(count).allMatch(row -> row.fault() == null);
        assertThat(rows.get(0).line()).isEqualTo(firstLine);
        assertThat(row(rows.get(0).values()[0], rows.get(0).values()[column])).containsExactly(firstValue, value);
    }
}
