package io.github.cameletl.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.cameletl.destination.FileOutputs;
import io.github.cameletl.engine.Destination;
import io.github.cameletl.engine.RowFault;
import io.github.cameletl.engine.Transaction;
import io.github.cameletl.job.Format;
import io.github.cameletl.job.Stage;
import io.github.cameletl.value.Values;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RoundTripTest extends InFolder {

    private static final String[] PIECES = {
        "a", "7", ",", "\t", "\"", "'", " ", "\n", "\r", "é", "😀", "=", "<", "&", "]]>", "\\", "_x0041_", "_x0041"
    };

    @ParameterizedTest
    @ValueSource(
            strings = {"csv", "tsv", "json", "jsonl", "xml", "xlsx", "csv.gz", "json.gz", "xml.zip", "xlsx.zip", "zip"})
    void anyTextAndAnyNullsComeBackUnchanged(String extension) {
        Random random = new Random(6);
        Supplier<String> text = () -> random.nextInt(4) == 0
                ? null
                : random.ints(random.nextInt(4), 0, PIECES.length)
                        .mapToObj(i -> PIECES[i])
                        .collect(Collectors.joining());
        List<?>[] table = Stream.concat(
                        Stream.of(row("first name", "2nd_x0041_/ü")),
                        Stream.generate(() -> row(text.get(), text.get())).limit(500))
                .toArray(List[]::new);

        assertThat(table).contains(row(null, null));
        assertThat(table(write("out." + extension, "", table), "")).containsExactly((Object[]) table);
        assertThat(folder.toFile().list()).containsExactly("out." + extension);
    }

    @Test
    void aWorkbookKeepsTypesAndTakesAsTextWhatExcelWouldChange() {
        List<Object> kept = row(
                7L,
                new BigDecimal("19.90"),
                true,
                LocalDate.of(2026, 3, 1),
                LocalDateTime.of(9999, 3, 1, 0, 0, 1, 5_000_000),
                LocalTime.NOON,
                "007",
                "=1+1",
                "\0");
        List<Object> other = row(
                1234567890123456L,
                new BigDecimal("12345678901234567.89"),
                Double.NaN,
                LocalDate.of(1899, 1, 1),
                LocalDateTime.of(2026, 3, 1, 0, 0, 0, 1000),
                OffsetDateTime.parse("2026-03-01T10:00+02:00"),
                0.1 + 0.2,
                List.of(1L),
                "");
        List<Object> names = row((Object[]) "a b c d e f g h i".split(" "));

        assertThat(table(write("out.xlsx", "sheet: 'R&D'", names, kept, other), "sheet: 'R&D'"))
                .containsExactly(names, kept, other.stream().map(Values::text).toList());
    }

    @Test
    void aValueThatTheFormatCannotHoldRejectsItsRow() {
        assertThatThrownBy(() -> write("out.xlsx", "", row("a"), row("x".repeat(32_768))))
                .isInstanceOf(RowFault.class)
                .hasMessageContaining("32767");
        assertThatThrownBy(() -> write("out.xml", "", row("a"), row("\0")))
                .isInstanceOf(RowFault.class)
                .hasMessageContaining("U+0000");
        assertThatThrownBy(() -> write("out.txt", "widths: {a: 2}", row("a"), row(100L)))
                .isInstanceOf(RowFault.class)
                .hasMessageContaining("limit 2");
    }

    @Test
    void aSheetTakesNoRowPastItsLastEvenAfterAResume() {
        Stage.File file = new Stage.File("out.xlsx", Format.DEFAULT);
        Object[] row = {};
        long length;
        try (FileOutputs outputs = new FileOutputs(folder, "0123456789abcdef", false, new Transaction())) {
            Destination sheet = outputs.open(file, List.of(), null);
            IntStream.range(0, 1_048_574).forEach(i -> sheet.insert(row));
            outputs.sync();
            length = outputs.length(file);
        }
        try (FileOutputs outputs = new FileOutputs(folder, "0123456789abcdef", false, new Transaction())) {
            Destination sheet = outputs.open(file, List.of(), length);
            sheet.insert(row);
            assertThatThrownBy(() -> sheet.insert(row)).hasMessageContaining("1048576 rows");
        }
    }

    @Test
    void fixedWidthCountsCharactersAndAlignsNumbersRight() {
        String widths = "widths: {name: 4, id: 3}";
        Path file = write("out.txt", widths, row("id", "name"), row(7L, "😀é"), row(null, null));

        assertThat(file).usingCharset(StandardCharsets.UTF_8).hasContent("😀é    7\n       \n");
        assertThat(table(file, widths)).containsExactly(row("name", "id"), row("😀é", "7"), row(null, null));
        assertThat(table(save("in.txt", "\uFEFFid name\r\n\r\n01 Bo\r2\n3  Ann  !"), "widths: [3, 4]"))
                .containsExactly(
                        row("id", "name"),
                        row("01", "Bo"),
                        row("2", null),
                        "3 fields separated by \",\", as the line is longer than the 7 characters of \"widths\": \"3\",\"Ann\",\"!\"");
    }

    @Test
    void aWrittenFileSpellsValuesAsItsOptionsSay() {
        Path file = write(
                "out.csv",
                "delimiter: ;, locale: de-DE, dateFormat: dd.MM.yyyy, timeZone: Europe/Berlin",
                row("a", "b", "c", "d"),
                row(
                        new BigDecimal("-1234.50"),
                        LocalDate.of(2026, 3, 1),
                        OffsetDateTime.parse("2026-03-01T23:30Z"),
                        "1.5"));

        assertThat(file).hasContent("a;b;c;d\n-1234,50;01.03.2026;02.03.2026 00:30:00;1.5\n");
    }

    @Test
    void anOptionThatWouldDoNothingIsRefused() {
        assertRefused(save("in.json", "[]"), "sheet: a", "\"sheet\" does not apply to json");
        assertThatThrownBy(() -> write("out.json", "nullText: x", row("a")))
                .hasMessageContaining("\"nullText\" does not apply");
    }
}
