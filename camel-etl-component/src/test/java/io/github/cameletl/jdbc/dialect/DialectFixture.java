package io.github.cameletl.jdbc.dialect;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.cameletl.jdbc.dialect.TableInfo.Column;
import io.github.cameletl.testing.Database;
import io.github.cameletl.testing.TestDatabase;
import io.github.cameletl.value.Codec;
import io.github.cameletl.value.ColumnType;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

/** A fresh database with a prepared connection, closed after each test. */
abstract class DialectFixture {

    @TempDir
    Path tmp;

    TestDatabase db;
    Connection connection;
    Dialect dialect;

    @FunctionalInterface
    interface Work {
        void run() throws SQLException;
    }

    void open(Database kind, String... sql) throws SQLException {
        db = kind.create(tmp);
        db.execute(sql);
        connection = db.connect();
        dialect = Dialect.of(connection);
        dialect.prepare(connection);
    }

    @AfterEach
    void close() throws SQLException {
        if (db != null) {
            try (TestDatabase unused = db) {
                if (connection != null) {
                    connection.close();
                }
            }
        }
    }

    void run(String... sql) throws SQLException {
        for (String each : sql) {
            Queries.run(connection, each);
        }
    }

    String text(String sql) throws SQLException {
        return Queries.texts(connection, sql).get(0);
    }

    TableInfo table(String name) throws SQLException {
        return Objects.requireNonNull(dialect.describe(connection, name), name);
    }

    Column column(String table, String name) throws SQLException {
        return table(table).columns().stream()
                .filter(column -> column.name().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow();
    }

    /** Every value of a query, row after row, read by the types that the query reports. */
    List<Object> values(String sql) throws SQLException {
        try (PreparedStatement query = connection.prepareStatement(sql);
                ResultSet results = query.executeQuery()) {
            ResultSetMetaData columns = results.getMetaData();
            List<Object> values = new ArrayList<>();
            while (results.next()) {
                for (int i = 1; i <= columns.getColumnCount(); i++) {
                    values.add(dialect.read(results, i, dialect.typeOf(columns, i)));
                }
            }
            return values;
        }
    }

    /** Sends a value through a column's codec into a table of one column, and reads it back. */
    Object roundTrip(String table, ColumnType type, Object value) throws SQLException {
        run("DELETE FROM " + table);
        try (PreparedStatement insert = connection.prepareStatement("INSERT INTO " + table + " VALUES (?)")) {
            dialect.bind(insert, 1, type, Codec.of(type).convert(value));
            insert.executeUpdate();
        }
        try (PreparedStatement query = connection.prepareStatement("SELECT * FROM " + table);
                ResultSet results = query.executeQuery()) {
            assertThat(results.next()).isTrue();
            return dialect.read(results, 1, type);
        }
    }

    /** Creates a table with one column of this type, and gives the type as it is described. */
    ColumnType create(String table, String type) throws SQLException {
        run("DROP TABLE IF EXISTS " + table, "CREATE TABLE " + table + " (v " + type + ")");
        return column(table, "v").type();
    }

    static SQLException thrownBy(Work work) {
        try {
            work.run();
        } catch (SQLException e) {
            return e;
        }
        throw new AssertionError("The database raised no error");
    }

    Failure failure(String sql) {
        return dialect.classify(thrownBy(() -> run(sql)));
    }

    /** H2 keeps bare names in capitals. */
    static String lower(Object names) {
        return String.valueOf(names).toLowerCase(Locale.ROOT);
    }
}
