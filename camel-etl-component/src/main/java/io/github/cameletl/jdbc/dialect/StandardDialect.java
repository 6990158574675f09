package io.github.cameletl.jdbc.dialect;

import io.github.cameletl.jdbc.dialect.TableInfo.Column;
import io.github.cameletl.value.ColumnType;
import io.github.cameletl.value.ColumnType.Trait;
import io.github.cameletl.value.Json;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Any database, through JDBC and standard SQL alone. The other dialects override what they know better. */
class StandardDialect implements Dialect {

    @Override
    public Product product() {
        return Product.STANDARD;
    }

    @Override
    public Undo prepare(Connection connection) throws SQLException {
        return () -> {};
    }

    @Override
    public String quote(String identifier) {
        return '"' + identifier.replace("\"", "\"\"") + '"';
    }

    @Override
    public final String quoteTable(String name) {
        TableName parts = TableName.parse(name);
        return new TableName.Stored(parts.schemaText(), parts.table().text()).sql(this);
    }

    @Override
    public @Nullable TableInfo describe(Connection connection, String name) throws SQLException {
        return new StandardCatalog(this, connection).describe(TableName.parse(name));
    }

    @Override
    public List<String> tableNames(Connection connection) throws SQLException {
        return new StandardCatalog(this, connection).tableNames();
    }

    /** The {@link TableInfo#hazard} of a table that JDBC's metadata describes. */
    @Nullable
    String hazard(Connection connection, TableName.Stored table) throws SQLException {
        return "it may have triggers, which JDBC cannot list";
    }

    @Override
    public String ddl(ColumnType type) {
        return Objects.requireNonNullElse(StandardTypes.ddl(type), exactText(0));
    }

    @Override
    public String exactText(int length) {
        return length == 0 ? "CLOB" : "VARCHAR(" + length + ")";
    }

    @Override
    public ColumnType typeOf(ResultSetMetaData columns, int column) throws SQLException {
        return StandardTypes.of(
                columns.getColumnType(column),
                columns.getColumnTypeName(column),
                columns.getPrecision(column),
                columns.getScale(column));
    }

    @Override
    public void bind(PreparedStatement statement, int index, ColumnType type, @Nullable Object value)
            throws SQLException {
        if (value == null) {
            statement.setNull(index, StandardTypes.jdbcType(type.kind()));
        } else if (value instanceof String text) {
            statement.setString(index, text);
        } else if (value instanceof Long number) {
            statement.setLong(index, number);
        } else if (value instanceof BigDecimal number) {
            statement.setBigDecimal(index, number);
        } else if (value instanceof byte[] bytes) {
            statement.setBytes(index, bytes);
        } else if (value instanceof List || value instanceof Map) {
            bind(statement, index, type, Json.write(value));
        } else {
            statement.setObject(index, value);
        }
    }

    @Override
    public @Nullable Object read(ResultSet results, int column, ColumnType type) throws SQLException {
        return switch (type.kind()) {
            case TEXT, JSON, OTHER -> unpadded(results.getString(column), type);
            case INTEGER -> unlessNull(results, results.getLong(column));
            case DECIMAL -> decimal(results.getString(column));
            case FLOAT -> unlessNull(results, results.getFloat(column));
            case DOUBLE -> unlessNull(results, results.getDouble(column));
            case BOOLEAN -> unlessNull(results, results.getBoolean(column));
            case DATE -> results.getObject(column, LocalDate.class);
            case TIME -> results.getObject(column, LocalTime.class);
            case TIMESTAMP -> results.getObject(column, LocalDateTime.class);
            case INSTANT -> inUtc(results.getObject(column, OffsetDateTime.class));
            case BINARY -> results.getBytes(column);
            case UUID -> results.getObject(column, UUID.class);
            case ANY -> read(results, column, typeOf(results.getMetaData(), column));
        };
    }

    private static @Nullable Object unlessNull(ResultSet results, Object value) throws SQLException {
        return results.wasNull() ? null : value;
    }

    private static @Nullable String unpadded(@Nullable String text, ColumnType type) {
        if (text == null || !type.has(Trait.PADDED)) {
            return text;
        }
        int end = text.length();
        while (end > 0 && text.charAt(end - 1) == ' ') {
            end--;
        }
        return text.substring(0, end);
    }

    private static @Nullable Object decimal(@Nullable String text) {
        try {
            return text == null ? null : new BigDecimal(text);
        } catch (NumberFormatException nanOrInfinity) {
            return text;
        }
    }

    private static @Nullable OffsetDateTime inUtc(@Nullable OffsetDateTime time) {
        // PostgreSQL's driver gives the two extremes for infinity, and they cannot be shifted.
        return time == null || time.equals(OffsetDateTime.MAX) || time.equals(OffsetDateTime.MIN)
                ? time
                : time.withOffsetSameInstant(ZoneOffset.UTC);
    }

    @Override
    public Bulk bulk(Connection connection, TableInfo table) {
        return new JdbcBulk(this, connection, table);
    }

    @Override
    public Failure classify(SQLException failure) {
        return StandardErrors.classify(failure);
    }

    @Override
    public @Nullable Undo tryLock(Connection connection, String name) throws SQLException {
        // One user cannot write to another's file in the temporary folder.
        long database = Locks.key(
                System.getProperty("user.name") + " " + connection.getMetaData().getURL());
        return Locks.inFile(Path.of(System.getProperty("java.io.tmpdir"), "camel-etl-" + database + ".lock"), name);
    }

    @Override
    public void advanceGenerator(Connection connection, TableInfo table, Column column, long highest)
            throws SQLException {
        throw new SQLException("JDBC has no way to move the generator of column \"" + column.name() + "\" past "
                + highest + "; restart it there unless the database has done so");
    }
}
