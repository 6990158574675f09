package io.github.cameletl.jdbc.dialect;

import io.github.cameletl.jdbc.dialect.TableInfo.Column;
import io.github.cameletl.value.ColumnType;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.sqlite.core.CoreStatement;

/** SQLite 3.37 and later. It enforces no types, so a column's declared type says what we let in. */
final class SqliteDialect extends StandardDialect {

    private static final int BUSY_MILLIS = 5000;
    /** 32 MB, which holds the indexes that a load keeps coming back to. A negative size counts kilobytes. */
    private static final int CACHE = -32_768;

    @Override
    public Product product() {
        return Product.SQLITE;
    }

    @Override
    public Undo prepare(Connection connection) throws SQLException {
        int foreignKeys = Queries.one(connection, "PRAGMA foreign_keys", row -> row.getInt(1));
        int busyMillis = Queries.one(connection, "PRAGMA busy_timeout", row -> row.getInt(1));
        int cache = Queries.one(connection, "PRAGMA cache_size", row -> row.getInt(1));
        set(connection, 1, Math.max(busyMillis, BUSY_MILLIS), CACHE);
        return Queries.whileOpen(connection, () -> set(connection, foreignKeys, busyMillis, cache));
    }

    private static void set(Connection connection, int foreignKeys, int busyMillis, int cache) throws SQLException {
        Queries.run(connection, "PRAGMA cache_size = " + cache);
        Queries.run(connection, "PRAGMA foreign_keys = " + foreignKeys);
        Queries.run(connection, "PRAGMA busy_timeout = " + busyMillis);
    }

    @Override
    public @Nullable TableInfo describe(Connection connection, String name) throws SQLException {
        return new SqliteCatalog(this, connection).describe(TableName.parse(name));
    }

    @Override
    public List<String> tableNames(Connection connection) throws SQLException {
        return new SqliteCatalog(this, connection).tableNames();
    }

    @Override
    public String ddl(ColumnType type) {
        return SqliteTypes.ddl(type);
    }

    @Override
    public boolean comparesExactly(Connection connection, TableInfo table, Column column) throws SQLException {
        // The catalogue shows a column's collation only in the text of its table.
        String sql = "SELECT name FROM sqlite_master WHERE type = 'table' AND name = ? AND sql NOT LIKE '%COLLATE%'";
        return !Queries.texts(connection, sql, table.name()).isEmpty();
    }

    @Override
    public String exactText(int length) {
        return length == 0 ? "TEXT" : "VARCHAR(" + length + ")";
    }

    @Override
    public ColumnType typeOf(ResultSetMetaData columns, int column) throws SQLException {
        // Where no type is declared, the driver's metadata passes off the first row's type as the column's.
        CoreStatement statement =
                (CoreStatement) columns.unwrap(ResultSet.class).getStatement();
        String declared = statement.pointer.<String, SQLException>safeRun(
                (database, pointer) -> Objects.toString(database.column_decltype(pointer, column - 1), ""));
        return SqliteTypes.of(declared, true);
    }

    @Override
    public void bind(PreparedStatement statement, int index, ColumnType type, @Nullable Object value)
            throws SQLException {
        statement.setObject(index, value == null ? null : SqliteValues.toStored(value, type));
    }

    @Override
    public @Nullable Object read(ResultSet results, int column, ColumnType type) throws SQLException {
        Object stored = results.getObject(column);
        return stored == null ? null : SqliteValues.fromStored(stored, type);
    }

    @Override
    public Failure classify(SQLException failure) {
        return SqliteErrors.classify(failure);
    }

    @Override
    public @Nullable Undo tryLock(Connection connection, String name) throws SQLException {
        // SQLite gives the real path, with links followed.
        String file = Queries.one(connection, "PRAGMA database_list", row -> row.getString("file"));
        return file.isEmpty()
                ? Locks.inMemory(connection.getMetaData().getURL(), name)
                : Locks.inFile(Path.of(file + ".etl-lock"), name);
    }

    @Override
    public void advanceGenerator(Connection connection, TableInfo table, Column column, long highest) {
        // A new rowid is always above the highest.
    }
}
