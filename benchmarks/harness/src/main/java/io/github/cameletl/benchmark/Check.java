package io.github.cameletl.benchmark;

import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.jspecify.annotations.Nullable;

/**
 * One thing that a run must leave behind. What is expected is worked out from the generator, so a contender is
 * checked even when it runs alone.
 *
 * @param query finds the rows; null for the rows of the output file
 * @param expected makes the same rows from the input
 */
record Check(
        String name, @Nullable String query, List<Kind> kinds, Function<Stream<Line>, Stream<List<String>>> expected) {

    /** The table holds exactly the input's lines that pass the test. */
    static Check table(String table, Dataset input, Predicate<Line> test) {
        return whole(table, "SELECT * FROM " + table, input, test);
    }

    /** The output file holds exactly the input's lines that pass the test; it may have more columns. */
    static Check file(String name, Dataset input, Predicate<Line> test) {
        return whole(name, null, input, test);
    }

    private static Check whole(String name, @Nullable String query, Dataset input, Predicate<Line> test) {
        List<Kind> kinds = input.columns().stream().map(Column::kind).toList();
        return new Check(name, query, kinds, lines -> lines.filter(test).map(Line::cells));
    }

    /** The query gives these fields of each customer. */
    static Check fields(String name, String query, String... fields) {
        List<Integer> indexes = Stream.of(fields).map(Customers::indexOf).toList();
        List<Kind> kinds =
                indexes.stream().map(i -> Customers.COLUMNS.get(i).kind()).toList();
        return new Check(
                name,
                query,
                kinds,
                lines -> lines.map(
                        line -> indexes.stream().map(line.cells()::get).toList()));
    }

    /** This check, for a job that changes the rows on their way. */
    Check after(UnaryOperator<Stream<List<String>>> change) {
        return new Check(name, query, kinds, expected.andThen(change));
    }

    Fingerprint expect(Stream<Line> input) {
        return Fingerprint.of(expected.apply(input), kinds);
    }

    Fingerprint find(Database database, Path output, String xrefTable) throws IOException, SQLException {
        if (query != null) {
            return database.fingerprint(query.replace("{xref}", xrefTable), kinds);
        }
        if (!Files.exists(output)) {
            return Fingerprint.EMPTY;
        }
        try (Reader reader = Files.newBufferedReader(output);
                CSVParser records = CSVFormat.RFC4180.parse(reader)) {
            return Fingerprint.of(records.stream().skip(1).map(CSVRecord::toList), kinds);
        }
    }
}
