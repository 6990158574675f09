package io.github.cameletl.origin;

import static io.github.cameletl.origin.Reading.awkward;
import static io.github.cameletl.origin.Reading.file;
import static io.github.cameletl.origin.Reading.format;
import static io.github.cameletl.origin.Reading.row;
import static io.github.cameletl.origin.Reading.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.cameletl.format.FileLayout;
import io.github.cameletl.job.Format;
import io.github.cameletl.value.BadValue;
import java.io.ByteArrayOutputStream;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileLayoutTest {

    @TempDir
    Path folder;

    private static byte[] write(String file, List<String> columns, List<List<Object>> rows, String... options) {
        FileLayout layout = FileLayout.of(Path.of(file), format(options), columns);
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.writeBytes(layout.head());
        rows.forEach(row -> out.writeBytes(layout.record(row.toArray())));
        out.writeBytes(layout.tail());
        return out.toByteArray();
    }

    private static String text(String file, List<Object> row, String... options) {
        return new String(
                write(file, List.of("a", "b", "c").subList(0, row.size()), List.of(row), options),
                StandardCharsets.UTF_8);
    }

    @Test
    void valuesAreExactAndQuotedOnlyWhereNeeded() {
        assertThat(text("o.csv", row(new BigDecimal("1.50"), null, ""))).isEqualTo("a,b,c\n1.50,,\"\"\n");
        assertThat(text("o.csv", row("NULL", null, "a\"b"), "nullText", "NULL", "header", "false"))
                .isEqualTo("\"NULL\",NULL,\"a\"\"b\"\n");
        assertThat(text("o.TSV", row("1,5", LocalDate.of(2026, 3, 4)))).isEqualTo("a\tb\n1,5\t2026-03-04\n");
    }

    @Test
    void formulasAreEscapedOnRequest() {
        assertThat(text("o.csv", row("=1+1", "-5", -5L))).endsWith("\n=1+1,-5,-5\n");
        assertThat(text("o.csv", row("=1+1", "-5", "@x"), "escapeFormulas", "true"))
                .endsWith("\n'=1+1,-5,'@x\n");
    }

    @Test
    void aValueThatTheFileCannotHoldIsRefused() {
        assertThatThrownBy(() -> text("o.csv", row("é", "Σ"), "charset", "windows-1252"))
                .isInstanceOf(BadValue.class)
                .hasMessageStartingWith("column \"b\": windows-1252 cannot hold the character U+03A3");
        assertThatThrownBy(() -> text("o.csv", row("\uD83D"))).isInstanceOf(BadValue.class);
        assertThatThrownBy(() -> text("o.csv", row("x,y"), "quote", "")).isInstanceOf(BadValue.class);
        assertThatThrownBy(() -> text("o.csv", row(""), "quote", "")).isInstanceOf(BadValue.class);
    }

    @Test
    void anOptionThatWouldDoNothingIsRefused() {
        assertThatThrownBy(() -> text("o.csv", row("x"), "headerRow", "2"))
                .hasMessageContaining("does not apply to writing");
        assertThatThrownBy(() -> text("o.ods", row("x"))).hasMessageContaining("\"ods\" is not a known format");
    }

    @Test
    void exportThenImportGivesTheSameValues() {
        String[][] formats = {
            {},
            {"nullText", "NULL"},
            {"delimiter", ";", "quote", "'", "nullText", "7"},
            {"delimiter", "~|~", "nullText", "NULL"},
            {"delimiter", "||"},
            {"delimiter", "\t", "charset", "UTF-16"},
            {"delimiter", ",", "header", "false"}
        };
        Random random = new Random(1);
        for (int round = 0; round < 700; round++) {
            String[] options = formats[round % formats.length];
            Format format = format(options);
            int width = 1 + random.nextInt(4);
            List<String> columns =
                    IntStream.range(0, width).mapToObj(i -> "FIELD" + i).toList();
            List<List<Object>> rows = Stream.generate(() -> row(
                            Stream.generate(() -> awkward(random)).limit(width).toArray()))
                    // A row of only delimiters is passed over.
                    .filter(row -> width == 1
                            || format.nullText() != null
                            || row.stream().anyMatch(Objects::nonNull))
                    .limit(round < 14 ? 20_000 : 1 + random.nextInt(6))
                    .toList();
            List<Object> table = table(file(folder, write("o.csv", columns, rows, options), options));
            assertThat(table.get(0)).as("round %d", round).isEqualTo(columns);
            assertThat(table.subList(1, table.size())).as("round %d", round).isEqualTo(rows);
        }
    }
}
