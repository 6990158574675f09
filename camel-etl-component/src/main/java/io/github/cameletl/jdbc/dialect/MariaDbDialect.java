package io.github.cameletl.jdbc.dialect;

import io.github.cameletl.jdbc.dialect.TableInfo.Column;
import io.github.cameletl.value.ColumnType;
import io.github.cameletl.value.Values;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.Temporal;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** MariaDB and MySQL. The session runs in UTC, so a TIMESTAMP travels as its wall-clock time there. */
final class MariaDbDialect extends StandardDialect {

    /** Without the second, an id of 0 is replaced by a generated one. */
    private static final List<String> NEEDED_MODES = List.of("STRICT_ALL_TABLES", "NO_AUTO_VALUE_ON_ZERO");

    private static final Set<String> HARMFUL_MODES = Set.of("", "EMPTY_STRING_IS_NULL", "PAD_CHAR_TO_FULL_LENGTH");

    /** The server gives up on a streamed result whose reader pauses for this long. */
    private static final long WRITE_TIMEOUT_SECONDS = 3600;

    /** Lock names are server-wide, and at most 64 characters long. */
    private static final String LOCK = "concat('etl:', md5(coalesce(database(), '')), ':', ?)";

    private final boolean mysql;

    MariaDbDialect(boolean mysql) {
        this.mysql = mysql;
    }

    private record Session(String modes, String zone, long writeTimeout) {

        void apply(Connection connection) throws SQLException {
            try (PreparedStatement set =
                    connection.prepareStatement("SET sql_mode = ?, time_zone = ?, net_write_timeout = ?")) {
                set.setString(1, modes);
                set.setString(2, zone);
                set.setLong(3, writeTimeout);
                set.execute();
            }
        }
    }

    @Override
    public Product product() {
        return Product.MARIADB;
    }

    @Override
    public Undo prepare(Connection connection) throws SQLException {
        Session before = Queries.one(
                connection,
                "SELECT @@sql_mode, @@time_zone, @@net_write_timeout",
                row -> new Session(Objects.toString(row.getString(1), ""), row.getString(2), row.getLong(3)));
        String modes = Stream.concat(Stream.of(before.modes().split(",")), NEEDED_MODES.stream())
                .filter(mode -> !HARMFUL_MODES.contains(mode))
                .distinct()
                .collect(Collectors.joining(","));
        new Session(modes, "+00:00", Math.max(before.writeTimeout(), WRITE_TIMEOUT_SECONDS)).apply(connection);
        return Queries.whileOpen(connection, () -> before.apply(connection));
    }

    @Override
    public String quote(String identifier) {
        return '`' + identifier.replace("`", "``") + '`';
    }

    @Override
    public @Nullable TableInfo describe(Connection connection, String name) throws SQLException {
        return new MariaDbCatalog(this, connection, mysql).describe(TableName.parse(name));
    }

    @Override
    public List<String> tableNames(Connection connection) throws SQLException {
        return new MariaDbCatalog(this, connection, mysql).tableNames();
    }

    @Override
    public String ddl(ColumnType type) {
        return MariaDbTypes.ddl(type);
    }

    @Override
    public String exactText(int length) {
        // Plain utf8mb4_bin ignores trailing spaces.
        return (length == 0 ? "LONGTEXT" : "VARCHAR(" + length + ")") + " CHARACTER SET utf8mb4 COLLATE "
                + (mysql ? "utf8mb4_0900_bin" : "utf8mb4_nopad_bin");
    }

    @Override
    public ColumnType typeOf(ResultSetMetaData columns, int column) throws SQLException {
        return MariaDbTypes.ofResult(columns, column);
    }

    @Override
    public void bind(PreparedStatement statement, int index, ColumnType type, @Nullable Object value)
            throws SQLException {
        if (value instanceof OffsetDateTime time) {
            bind(
                    statement,
                    index,
                    type,
                    time.withOffsetSameInstant(ZoneOffset.UTC).toLocalDateTime());
        } else if (value instanceof Temporal || value instanceof UUID) {
            // As text, no driver can shift a time or drop its era.
            statement.setString(index, Values.text(value));
        } else if (value instanceof Float number) {
            // The server compares a FLOAT as a double, where 0.1f is not 0.1.
            statement.setDouble(index, number.doubleValue());
        } else {
            super.bind(statement, index, type, value);
        }
    }

    @Override
    public @Nullable Object read(ResultSet results, int column, ColumnType type) throws SQLException {
        return switch (type.kind()) {
            case DATE, TIME, TIMESTAMP, INSTANT -> MariaDbTimes.read(results, column, type.kind());
            default -> super.read(results, column, type);
        };
    }

    @Override
    public Bulk bulk(Connection connection, TableInfo table) {
        return new MariaDbBulk(this, connection, table);
    }

    @Override
    public Failure classify(SQLException failure) {
        return MariaDbErrors.classify(failure);
    }

    @Override
    public @Nullable Undo tryLock(Connection connection, String name) throws SQLException {
        String lock =
                Queries.texts(connection, "SELECT " + LOCK, Locks.key(name)).get(0);
        return Queries.one(connection, "SELECT get_lock(?, 0)", row -> row.getInt(1) == 1, lock)
                ? Queries.whileOpen(connection, () -> Queries.run(connection, "DO release_lock('" + lock + "')"))
                : null;
    }

    @Override
    public void advanceGenerator(Connection connection, TableInfo table, Column column, long highest) {
        // Inserting a value moves AUTO_INCREMENT past it.
    }
}
