package io.github.cameletl.jdbc.dialect;

import static io.github.cameletl.jdbc.dialect.TableStatements.concat;
import static io.github.cameletl.jdbc.dialect.TableStatements.join;
import static io.github.cameletl.jdbc.dialect.TableStatements.tuples;

import io.github.cameletl.engine.Fill;
import io.github.cameletl.jdbc.dialect.Dialect.Product;
import io.github.cameletl.jdbc.dialect.TableInfo.Column;
import io.github.cameletl.jdbc.dialect.TableStatements.Shape;
import java.nio.ByteBuffer;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One statement for each row, in order, sent as JDBC batches. The faster kinds of bulk fall back on it. */
final class JdbcBulk implements Bulk {

    private static final int LIST_ROWS = 64;

    private final TableStatements statements;
    private final Product product;

    /** Whether the driver has shown that it merges a batch of updates and loses their counts. */
    private boolean batchesLoseCounts;

    JdbcBulk(Dialect dialect, Connection connection, TableInfo table) {
        this(new TableStatements(dialect, connection, table));
    }

    JdbcBulk(TableStatements statements) {
        this.statements = statements;
        this.product = statements.dialect.product();
    }

    @Override
    public void insert(List<Column> columns, List<@Nullable Object[]> rows, boolean ordered) throws SQLException {
        if (!ordered && takesLists(columns, rows)) {
            new ValuesLists(statements).insert(columns, rows, LIST_ROWS);
            return;
        }
        // MariaDB's driver turns a batch of inserts into one statement, under options that may be an application's.
        boolean singly = ordered && product == Product.MARIADB;
        PreparedStatement statement = statements.prepare(
                new Shape("insert", columns, List.of(), 1),
                () -> statements.connection.prepareStatement(insertSql(columns)));
        try {
            if (singly || rows.size() <= 1) {
                executeSingly(statement, columns, rows);
            } else {
                executeBatch(statement, columns, rows);
            }
        } catch (SQLException e) {
            throw statements.discard(statement, e);
        }
    }

    @Override
    public List<Object> insertReturning(List<Column> columns, List<@Nullable Object[]> rows, Column key)
            throws SQLException {
        if (takesLists(columns, rows) && key.fill() == Fill.KEY && !columns.contains(key)) {
            // SQLite returns rowids in any order, but gives them out in rising order.
            List<Object> keys = new ValuesLists(statements).insertReturning(columns, rows, key, LIST_ROWS);
            keys.sort(Comparator.comparingLong(id -> (Long) id));
            return keys;
        }
        boolean returning = product == Product.SQLITE;
        PreparedStatement statement = statements.prepare(
                new Shape("insert returning", columns, List.of(key), 1),
                () -> returning
                        ? statements.connection.prepareStatement(
                                insertSql(columns) + " RETURNING " + statements.name(key))
                        : statements.connection.prepareStatement(insertSql(columns), new String[] {key.name()}));
        try {
            // Only PostgreSQL's driver promises a batch's keys, in order.
            if (product == Product.POSTGRESQL && !rows.isEmpty()) {
                executeBatch(statement, columns, rows);
                return statements.keys(statement.getGeneratedKeys(), key, rows.size());
            }
            List<Object> keys = new ArrayList<>(rows.size());
            for (@Nullable Object[] row : rows) {
                statements.bind(statement, 0, columns, row);
                statement.execute();
                keys.addAll(
                        statements.keys(returning ? statement.getResultSet() : statement.getGeneratedKeys(), key, 1));
            }
            return keys;
        } catch (SQLException e) {
            throw statements.discard(statement, e);
        }
    }

    /** SQLite checks a statement's foreign keys at its end, when a later row could mend an earlier one's. */
    private boolean takesLists(List<Column> columns, List<@Nullable Object[]> rows) {
        TableInfo table = statements.table;
        return product == Product.SQLITE
                && rows.size() > 1
                && !columns.isEmpty()
                && table.hazard() == null
                && table.foreignKeys().stream().noneMatch(key -> key.parent().equals(table.sqlName()));
    }

    private String insertSql(List<Column> columns) throws SQLException {
        if (columns.isEmpty() && product != Product.MARIADB) {
            return "INSERT INTO " + statements.table.sqlName() + " DEFAULT VALUES";
        }
        String values = "VALUES " + tuples(columns.size(), 1);
        String into = statements.insertInto(columns);
        if (product == Product.POSTGRESQL) {
            // In parentheses the list is out of reach of reWriteBatchedInserts, which would merge the statements.
            return into + " OVERRIDING SYSTEM VALUE (" + values + ")";
        }
        boolean overriding = columns.stream().anyMatch(column -> column.fill() == Fill.KEY)
                && statements.connection.getMetaData().getDatabaseProductName().equals("H2");
        return into + (overriding ? " OVERRIDING SYSTEM VALUE " : " ") + values;
    }

    @Override
    public boolean update(List<Column> set, List<Column> where, List<@Nullable Object[]> rows, boolean ordered)
            throws SQLException {
        PreparedStatement statement = statements.get(
                new Shape("update", set, where, 1),
                () -> "UPDATE " + statements.table.sqlName() + " SET " + equalities(set, ", ") + " WHERE "
                        + equalities(where, " AND "));
        return change(statement, concat(set, where), rows);
    }

    @Override
    public boolean delete(List<Column> where, List<@Nullable Object[]> keys, boolean ordered) throws SQLException {
        PreparedStatement statement = statements.get(
                new Shape("delete", List.of(), where, 1),
                () -> "DELETE FROM " + statements.table.sqlName() + " WHERE " + equalities(where, " AND "));
        return change(statement, where, keys);
    }

    /** Returns whether each statement counted one record. */
    private boolean change(PreparedStatement statement, List<Column> columns, List<@Nullable Object[]> rows)
            throws SQLException {
        try {
            if (batchesLoseCounts || rows.size() <= 1) {
                return executeSingly(statement, columns, rows);
            }
            boolean each = true;
            for (int count : executeBatch(statement, columns, rows)) {
                each &= count == 1;
                batchesLoseCounts |= count == Statement.SUCCESS_NO_INFO;
            }
            return each;
        } catch (SQLException e) {
            throw statements.discard(statement, e);
        }
    }

    private boolean executeSingly(PreparedStatement statement, List<Column> columns, List<@Nullable Object[]> rows)
            throws SQLException {
        boolean each = true;
        for (@Nullable Object[] row : rows) {
            statements.bind(statement, 0, columns, row);
            each &= statement.executeUpdate() == 1;
        }
        return each;
    }

    private int[] executeBatch(PreparedStatement statement, List<Column> columns, List<@Nullable Object[]> rows)
            throws SQLException {
        for (@Nullable Object[] row : rows) {
            statements.bind(statement, 0, columns, row);
            statement.addBatch();
        }
        return statement.executeBatch();
    }

    @Override
    public List<@Nullable Object[]> select(List<Column> wanted, List<Column> where, List<@Nullable Object[]> keys)
            throws SQLException {
        // MariaDB plans a list of 1,000 as a join, and SQL Server takes 2,100 parameters.
        int most = product == Product.STANDARD && where.size() > 1 ? 32 : 512;
        if (keys.size() <= most) {
            return keys.isEmpty() ? List.of() : selectOnce(wanted, where, keys, most);
        }
        // Two statements can find one record, by keys that are equal only to the database. Its own key tells.
        List<Column> keyed = concat(wanted, where);
        Set<List<@Nullable Object>> found = new HashSet<>();
        List<@Nullable Object[]> records = new ArrayList<>(keys.size());
        for (int from = 0; from < keys.size(); from += most) {
            List<List<@Nullable Object>> fresh = new ArrayList<>();
            for (var record : selectOnce(keyed, where, keys.subList(from, Math.min(from + most, keys.size())), most)) {
                List<@Nullable Object> stored = storedKey(record, wanted.size());
                if (!found.contains(stored)) {
                    fresh.add(stored);
                    records.add(Arrays.copyOf(record, wanted.size()));
                }
            }
            found.addAll(fresh);
        }
        return records;
    }

    private static List<@Nullable Object> storedKey(@Nullable Object[] record, int from) {
        List<@Nullable Object> key = new ArrayList<>(record.length - from);
        for (int i = from; i < record.length; i++) {
            key.add(record[i] instanceof byte[] bytes ? ByteBuffer.wrap(bytes) : record[i]);
        }
        return key;
    }

    private List<@Nullable Object[]> selectOnce(
            List<Column> wanted, List<Column> where, List<@Nullable Object[]> keys, int most) throws SQLException {
        // A short list is padded with its last key, so that a few statements serve every length.
        int size = 1;
        while (size < keys.size()) {
            size = Math.min(size * 8, most);
        }
        List<@Nullable Object[]> padded = new ArrayList<>(keys);
        padded.addAll(Collections.nCopies(size - keys.size(), keys.get(keys.size() - 1)));
        PreparedStatement statement = statements.get(
                new Shape("select", wanted, where, size),
                () -> "SELECT " + (wanted.isEmpty() ? "1" : statements.names(wanted)) + " FROM "
                        + statements.table.sqlName() + " WHERE " + anyOf(where, padded.size()));
        try {
            statements.bindAll(statement, where, padded);
            return statements.read(statement.executeQuery(), wanted);
        } catch (SQLException e) {
            throw statements.discard(statement, e);
        }
    }

    /** The condition for a list of keys, in the form for which each database uses an index. */
    private String anyOf(List<Column> where, int keys) {
        String names = statements.names(where);
        if (keys == 1) {
            return equalities(where, " AND ");
        }
        if (where.size() == 1) {
            return names + " IN " + tuples(keys, 1);
        }
        return switch (product) {
            case SQLITE -> "(" + names + ") IN (SELECT * FROM (VALUES " + tuples(where.size(), keys) + "))";
            case MARIADB, POSTGRESQL -> "(" + names + ") IN (" + tuples(where.size(), keys) + ")";
            case STANDARD -> join(keys, " OR ", i -> "(" + equalities(where, " AND ") + ")");
        };
    }

    private String equalities(List<Column> columns, String separator) {
        return join(columns.size(), separator, i -> statements.name(columns.get(i)) + " = ?");
    }

    @Override
    public @Nullable BitSet suspects(List<Column> columns, List<@Nullable Object[]> rows) {
        return null;
    }

    @Override
    public void close() throws SQLException {
        statements.close();
    }
}
