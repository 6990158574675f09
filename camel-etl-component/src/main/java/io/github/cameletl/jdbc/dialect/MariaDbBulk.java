package io.github.cameletl.jdbc.dialect;

import static io.github.cameletl.jdbc.dialect.TableStatements.concat;
import static io.github.cameletl.jdbc.dialect.TableStatements.join;
import static io.github.cameletl.jdbc.dialect.TableStatements.tuples;

import io.github.cameletl.jdbc.dialect.TableInfo.Column;
import io.github.cameletl.jdbc.dialect.TableStatements.Shape;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Many rows to a statement. InnoDB checks each row of a VALUES list as it comes, and reserves exactly one
 * auto-increment value for each, where the driver's bulk protocol would leave gaps.
 */
final class MariaDbBulk implements Bulk {

    private static final int MOST_ROWS = 512;
    private static final int MOST_PARAMETERS = 16_384;

    /** Below the smallest max_allowed_packet that a server comes with, even when every byte is escaped. */
    private static final int MOST_BYTES = 1 << 20;

    private final TableStatements statements;
    private final JdbcBulk singly;
    private final boolean plain;

    MariaDbBulk(Dialect dialect, Connection connection, TableInfo table) {
        statements = new TableStatements(dialect, connection, table);
        singly = new JdbcBulk(statements);
        // Without transactions, strict mode bends a bad value unless it is in a statement's first row.
        plain = table.hazard() == null && table.transactional();
    }

    @Override
    public void insert(List<Column> columns, List<@Nullable Object[]> rows, boolean ordered) throws SQLException {
        if (ordered || !plain) {
            singly.insert(columns, rows, true);
            return;
        }
        for (List<@Nullable Object[]> piece : pieces(rows, columns.size(), MOST_ROWS)) {
            PreparedStatement statement = statements.get(
                    new Shape("insert", columns, List.of(), piece.size()), () -> insertSql(columns, piece.size()));
            statements.bindAll(statement, columns, piece);
            statement.executeUpdate();
        }
    }

    @Override
    public List<Object> insertReturning(List<Column> columns, List<@Nullable Object[]> rows, Column key)
            throws SQLException {
        if (!hasReturning()) {
            return singly.insertReturning(columns, rows, key);
        }
        List<Object> keys = new ArrayList<>(rows.size());
        for (List<@Nullable Object[]> piece : pieces(rows, columns.size(), plain ? MOST_ROWS : 1)) {
            PreparedStatement statement = statements.get(
                    new Shape("insert returning", columns, List.of(key), piece.size()),
                    () -> insertSql(columns, piece.size()) + " RETURNING " + statements.name(key));
            statements.bindAll(statement, columns, piece);
            // The server sends each row's key as it writes the row, so they come in order.
            statement.execute();
            keys.addAll(statements.keys(statement.getResultSet(), key, piece.size()));
        }
        return keys;
    }

    /** MariaDB has had it since 10.5; MySQL has not. */
    private boolean hasReturning() throws SQLException {
        DatabaseMetaData server = statements.connection.getMetaData();
        return server.getDatabaseProductVersion().contains("MariaDB")
                && server.getDatabaseMajorVersion() * 100 + server.getDatabaseMinorVersion() >= 1005;
    }

    private String insertSql(List<Column> columns, int rows) {
        return statements.insertInto(columns) + " VALUES " + tuples(columns.size(), rows);
    }

    @Override
    public boolean update(List<Column> set, List<Column> where, List<@Nullable Object[]> rows, boolean ordered)
            throws SQLException {
        if (ordered || !plain || !canJoin(set, where, rows)) {
            return singly.update(set, where, rows, true);
        }
        List<Column> columns = concat(set, where);
        boolean each = true;
        for (List<@Nullable Object[]> piece : pieces(rows, columns.size(), MOST_ROWS)) {
            if (piece.size() == 1) {
                each &= singly.update(set, where, piece, true);
                continue;
            }
            PreparedStatement statement = statements.get(
                    new Shape("update", set, where, piece.size()), () -> updateSql(set, where, piece.size()));
            statements.bindAll(statement, columns, piece);
            each &= statement.executeUpdate() == piece.size();
        }
        return each;
    }

    /** A join gives one count for all rows, and writes them in an order of its own. */
    private boolean canJoin(List<Column> set, List<Column> where, List<@Nullable Object[]> rows) {
        List<String> names = where.stream().map(Column::name).toList();
        return statements.table.uniqueKeys().stream().anyMatch(names::containsAll)
                && set.stream().noneMatch(column -> !where.contains(column) && statements.mayBeUnique(column))
                && !TableStatements.movesKeys(set, where, rows);
    }

    private String updateSql(List<Column> set, List<Column> where, int rows) {
        int width = set.size() + where.size();
        String row = " UNION ALL SELECT " + join(width, ", ", i -> "?");
        return "UPDATE (SELECT " + join(width, ", ", i -> "? AS c" + i) + row.repeat(rows - 1) + ") u STRAIGHT_JOIN "
                + statements.table.sqlName() + " t ON "
                + join(where.size(), " AND ", i -> "t." + statements.name(where.get(i)) + " = u.c" + (set.size() + i))
                + " SET " + join(set.size(), ", ", i -> "t." + statements.name(set.get(i)) + " = u.c" + i);
    }

    /** Cuts the rows into pieces whose sizes are powers of two, so that a few statements serve every length. */
    private static List<List<@Nullable Object[]>> pieces(List<@Nullable Object[]> rows, int width, int mostRows) {
        int most = Math.min(mostRows, MOST_PARAMETERS / Math.max(1, width));
        List<List<@Nullable Object[]>> pieces = new ArrayList<>();
        for (int from = 0; from < rows.size(); ) {
            int fit = 0;
            for (long bytes = 0; fit < most && from + fit < rows.size(); fit++) {
                bytes += mostBytes(rows.get(from + fit));
                if (bytes > MOST_BYTES) {
                    break;
                }
            }
            int size = Integer.highestOneBit(Math.max(1, fit));
            pieces.add(rows.subList(from, from + size));
            from += size;
        }
        return pieces;
    }

    private static long mostBytes(@Nullable Object[] row) {
        long bytes = 0;
        for (Object value : row) {
            bytes += 40
                    + (value instanceof String text ? 3L * text.length() : 0)
                    + (value instanceof byte[] binary ? 2L * binary.length : 0);
        }
        return bytes;
    }

    @Override
    public boolean delete(List<Column> where, List<@Nullable Object[]> keys, boolean ordered) throws SQLException {
        return singly.delete(where, keys, ordered);
    }

    @Override
    public List<@Nullable Object[]> select(List<Column> wanted, List<Column> where, List<@Nullable Object[]> keys)
            throws SQLException {
        return singly.select(wanted, where, keys);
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
