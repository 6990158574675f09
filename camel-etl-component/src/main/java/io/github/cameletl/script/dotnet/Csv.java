package io.github.cameletl.script.dotnet;

import io.github.cameletl.engine.RowFault;
import io.github.cameletl.script.facade.Facade;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/** CSV text to and from rows of texts. */
final class Csv {

    private Csv() {}

    static Map<String, Call.Target> targets() {
        return Map.of(
                "read", call -> read(call.text(0), format(call.text(1))),
                "line", call -> format(call.text(1)).format(call.texts(0).toArray()),
                "text", call -> Facade.text(call.arguments().get(0)));
    }

    private static CSVFormat format(String delimiter) {
        if (delimiter.isEmpty() || delimiter.chars().anyMatch(c -> c == '"' || c == '\r' || c == '\n')) {
            throw new RowFault(null, "the Delimiter cannot be empty, or hold a quote or a line break");
        }
        return CSVFormat.DEFAULT.builder().setDelimiter(delimiter).get();
    }

    private static List<List<String>> read(String text, CSVFormat format) {
        try (CSVParser parser = format.parse(new StringReader(text))) {
            return parser.stream().map(CSVRecord::toList).toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (UncheckedIOException e) {
            throw new RowFault(
                    null,
                    "the text is not CSV: "
                            + Objects.requireNonNullElse(e.getCause(), e).getMessage());
        }
    }
}
