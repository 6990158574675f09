package io.github.cameletl.jdbc.dialect;

import io.github.cameletl.jdbc.dialect.TableInfo.Column;
import io.github.cameletl.value.Values;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The statements for one table on one connection, each prepared once, and the pieces that their SQL is made of. */
final class TableStatements implements AutoCloseable {

    final Dialect dialect;
    final Connection connection;
    final TableInfo table;
    private final Map<Shape, PreparedStatement> prepared = new HashMap<>();

    TableStatements(Dialect dialect, Connection connection, TableInfo table) {
        this.dialect = dialect;
        this.connection = connection;
        this.table = table;
    }

    PreparedStatement get(Shape shape, Supplier<String> sql) throws SQLException {
        return prepare(shape, () -> connection.prepareStatement(sql.get()));
    }

    PreparedStatement prepare(Shape shape, Preparation preparation) throws SQLException {
        PreparedStatement statement = prepared.get(shape);
        if (statement == null) {
            statement = preparation.prepare();
            prepared.put(shape, statement);
        }
        return statement;
    }

    /** Forgets a statement that failed, since SQLite's driver finalises one and a batch may still hold rows. */
    SQLException discard(PreparedStatement statement, SQLException failure) {
        prepared.values().remove(statement);
        try {
            statement.close();
        } catch (SQLException e) {
            failure.addSuppressed(e);
        }
        return failure;
    }

    /** Binds a row after {@code bound} parameters, and returns how many are bound then. */
    int bind(PreparedStatement statement, int bound, List<Column> columns, @Nullable Object[] row) throws SQLException {
        int count = columns.size();
        for (int i = 0; i < count; i++) {
            dialect.bind(statement, bound + i + 1, columns.get(i).type(), row[i]);
        }
        return bound + count;
    }

    void bindAll(PreparedStatement statement, List<Column> columns, List<@Nullable Object[]> rows) throws SQLException {
        int bound = 0;
        for (@Nullable Object[] row : rows) {
            bound = bind(statement, bound, columns, row);
        }
    }

    /** Reads every record, and closes the results. */
    List<@Nullable Object[]> read(ResultSet results, List<Column> columns) throws SQLException {
        try (results) {
            List<@Nullable Object[]> records = new ArrayList<>();
            while (results.next()) {
                @Nullable Object[] record = new Object[columns.size()];
                for (int i = 0; i < record.length; i++) {
                    record[i] = dialect.read(results, i + 1, columns.get(i).type());
                }
                records.add(record);
            }
            return records;
        }
    }

    /** Reads the keys that an insert of {@code rows} rows returned. */
    List<Object> keys(ResultSet results, Column key, int rows) throws SQLException {
        List<Object> keys = new ArrayList<>(rows);
        for (@Nullable Object[] record : read(results, List.of(key))) {
            if (record[0] != null) {
                keys.add(record[0]);
            }
        }
        if (keys.size() != rows) {
            throw new SQLException("table \"" + table.name() + "\" returned no \"" + key.name()
                    + "\" for a row; a trigger or conflict rule may have dropped it");
        }
        return keys;
    }

    String name(Column column) {
        return dialect.quote(column.name());
    }

    String names(List<Column> columns) {
        return join(columns.size(), ", ", i -> name(columns.get(i)));
    }

    String insertInto(List<Column> columns) {
        return "INSERT INTO " + table.sqlName() + " (" + names(columns) + ")";
    }

    /** A {@code (?, ?)} for each row. */
    static String tuples(int width, int rows) {
        String tuple = "(" + join(width, ", ", i -> "?") + ")";
        return join(rows, ", ", i -> tuple);
    }

    static String join(int count, String separator, IntFunction<String> part) {
        var joined = new StringJoiner(separator);
        for (int i = 0; i < count; i++) {
            joined.add(part.apply(i));
        }
        return joined.toString();
    }

    static List<Column> concat(List<Column> first, List<Column> second) {
        List<Column> both = new ArrayList<>(first);
        both.addAll(second);
        return both;
    }

    /** Whether no two records can have the same values in these columns. */
    boolean isUnique(List<Column> columns) {
        return table.isUnique(columns.stream().map(Column::name).toList());
    }

    /** Whether the column is, or may be, part of something unique. */
    boolean mayBeUnique(Column column) {
        return table.otherUniqueness() || table.uniqueKeys().stream().anyMatch(key -> key.contains(column.name()));
    }

    /** Whether an update gives some record a new key, by which a later row could find or miss it. */
    static boolean movesKeys(List<Column> set, List<Column> where, List<@Nullable Object[]> rows) {
        for (int w = 0; w < where.size(); w++) {
            int s = set.indexOf(where.get(w));
            for (int r = 0; s >= 0 && r < rows.size(); r++) {
                if (!Values.same(rows.get(r)[s], rows.get(r)[set.size() + w])) {
                    return true;
                }
            }
        }
        return false;
    }

    @Override
    public void close() throws SQLException {
        try {
            for (PreparedStatement statement : prepared.values()) {
                statement.close();
            }
        } finally {
            prepared.clear();
        }
    }

    /** All that a statement's SQL depends on. */
    record Shape(String verb, List<Column> columns, List<Column> where, int rows) {

        Shape {
            columns = List.copyOf(columns);
            where = List.copyOf(where);
        }

        // The careful path looks one up for every row, and hashing a column is slow.
        @Override
        public int hashCode() {
            return ((verb.hashCode() * 31 + columns.size()) * 31 + where.size()) * 31 + rows;
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Shape that
                    && verb.equals(that.verb)
                    && rows == that.rows
                    && columns.equals(that.columns)
                    && where.equals(that.where);
        }
    }

    @FunctionalInterface
    interface Preparation {
        PreparedStatement prepare() throws SQLException;
    }
}
