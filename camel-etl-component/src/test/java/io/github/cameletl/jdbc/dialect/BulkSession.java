package io.github.cameletl.jdbc.dialect;

import io.github.cameletl.jdbc.Connector;
import io.github.cameletl.jdbc.dialect.TableInfo.Column;
import io.github.cameletl.job.Connection.Url;
import io.github.cameletl.testing.TestDatabase;
import io.github.cameletl.value.Values;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.camel.CamelContext;
import org.apache.camel.impl.DefaultCamelContext;

/** A prepared connection in a transaction, as a run has one. */
final class BulkSession implements AutoCloseable {

    private static final CamelContext CAMEL = new DefaultCamelContext();

    final TestDatabase db;
    final Connection connection;
    final Dialect dialect;

    BulkSession(TestDatabase db) throws SQLException {
        this(db, "");
    }

    /** With the options that a job's URL gets, after those given. */
    BulkSession(TestDatabase db, String options) throws SQLException {
        this(
                db,
                Connector.of("test", new Url(db.url() + options, null, null, Path.of("")), CAMEL, text -> text)
                        .open());
    }

    BulkSession(TestDatabase db, Connection connection) throws SQLException {
        this.db = db;
        this.connection = connection;
        this.dialect = Dialect.of(connection);
        dialect.prepare(connection);
        connection.setAutoCommit(false);
    }

    void execute(String... sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            for (String each : sql) {
                statement.execute(each);
            }
        }
    }

    /** Each row of a query, with its values joined by spaces. */
    List<String> query(String sql) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet results = statement.executeQuery(sql)) {
            List<String> lines = new ArrayList<>();
            while (results.next()) {
                var line = new StringJoiner(" ");
                for (int i = 1; i <= results.getMetaData().getColumnCount(); i++) {
                    line.add(results.getString(i));
                }
                lines.add(line.toString());
            }
            return lines;
        }
    }

    Table create(String name, String columns) throws SQLException {
        execute("CREATE TABLE " + name + " (" + columns + ")");
        connection.commit();
        return table(name);
    }

    Table table(String name) throws SQLException {
        TableInfo info = dialect.describe(connection, name);
        return new Table(info, dialect.bulk(connection, info));
    }

    static Object[] row(Object... values) {
        return values;
    }

    static List<Object[]> rows(int count, IntFunction<Object[]> row) {
        return IntStream.range(0, count).mapToObj(row).toList();
    }

    static List<String> lines(List<Object[]> records) {
        return records.stream()
                .map(record -> Arrays.stream(record)
                        .map(value -> value == null ? "null" : Values.text(value))
                        .collect(Collectors.joining(" ")))
                .toList();
    }

    @Override
    public void close() throws SQLException {
        try (db) {
            connection.close();
        }
    }

    record Table(TableInfo info, Bulk bulk) {

        Column column(String name) {
            return info.columns().stream()
                    .filter(column -> column.name().equalsIgnoreCase(name))
                    .findFirst()
                    .orElseThrow();
        }

        List<Column> columns(String... names) {
            return Arrays.stream(names).map(this::column).toList();
        }

        void insert(List<Object[]> rows) throws SQLException {
            bulk.insert(info.columns(), rows, false);
        }
    }
}
