package io.github.cameletl.jdbc.dialect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.cameletl.engine.Row;
import io.github.cameletl.engine.RowSource;
import io.github.cameletl.engine.Rows;
import io.github.cameletl.jdbc.dialect.TableInfo.Column;
import io.github.cameletl.job.Format;
import io.github.cameletl.origin.FileOrigin;
import io.github.cameletl.testing.Database;
import io.github.cameletl.value.Codec;
import io.github.cameletl.value.ColumnType;
import io.github.cameletl.value.TypeGuess;
import io.github.cameletl.value.Values;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.apache.camel.impl.DefaultCamelContext;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class DialectNorthwindTest extends DialectFixture {

    private static final Path DATA =
            Path.of(System.getProperty("etl.root")).resolveSibling("shared/data/northwind-csv");
    private static final Format FORMAT =
            new Format(null, null, null, null, true, null, null, List.of(), "NULL", null, null, null, false);

    @ParameterizedTest
    @EnumSource
    void everyFileFitsTheTableCreatedForItAndReadsBackEqual(Database kind) throws Exception {
        assumeTrue(Files.isDirectory(DATA), "The Northwind files are absent");
        open(kind);
        connection.setAutoCommit(false);
        try (CamelContext context = new DefaultCamelContext();
                Stream<Path> listing = Files.list(DATA)) {
            context.start();
            List<Path> files =
                    listing.filter(file -> file.toString().endsWith(".csv")).toList();
            assertThat(files).hasSize(11);
            for (Path file : files) {
                try (RowSource origin = new FileOrigin(context, file, FORMAT);
                        Rows rows = origin.open()) {
                    List<Object[]> cells = Stream.generate(rows::next)
                            .takeWhile(Objects::nonNull)
                            .map(Row::values)
                            .toList();
                    check(origin.name().replace(".csv", ""), rows.fields().names(), cells);
                }
            }
        }
    }

    private void check(String name, List<String> fields, List<Object[]> rows) throws SQLException {
        List<Codec> meanings = new ArrayList<>();
        StringJoiner ddl = new StringJoiner(", ", "CREATE TABLE " + dialect.quoteTable(name) + " (line INT, ", ")");
        for (int i = 0; i < fields.size(); i++) {
            TypeGuess guess = new TypeGuess(FORMAT);
            for (Object[] row : rows) {
                guess.see(row[i]);
            }
            meanings.add(Codec.of(guess.type()));
            ddl.add(dialect.quote(fields.get(i)) + " " + dialect.ddl(guess.type()));
        }
        run(ddl.toString());
        TableInfo table = table(name);
        insert(table, rows);

        Iterator<Object> stored =
                values("SELECT * FROM " + table.sqlName() + " ORDER BY line").iterator();
        for (Object[] row : rows) {
            Object line = stored.next();
            for (int i = 0; i < row.length; i++) {
                assertThat(Values.same(stored.next(), meanings.get(i).convert(row[i])))
                        .as("%s, row %s, %s", name, line, fields.get(i))
                        .isTrue();
            }
        }
        assertThat(stored).isExhausted();
    }

    private void insert(TableInfo table, List<Object[]> rows) throws SQLException {
        List<ColumnType> types =
                table.columns().stream().skip(1).map(Column::type).toList();
        List<Codec> codecs = types.stream().map(Codec::of).toList();
        String sql = "INSERT INTO " + table.sqlName() + " VALUES (?" + ", ?".repeat(types.size()) + ")";
        try (PreparedStatement insert = connection.prepareStatement(sql)) {
            for (int line = 0; line < rows.size(); line++) {
                insert.setInt(1, line + 1);
                for (int i = 0; i < types.size(); i++) {
                    dialect.bind(insert, i + 2, types.get(i), codecs.get(i).convert(rows.get(line)[i]));
                }
                insert.addBatch();
            }
            insert.executeBatch();
        }
    }
}
