package io.github.cameletl.jdbc.dialect;

import io.github.cameletl.jdbc.dialect.TableInfo.Column;
import io.github.cameletl.value.ColumnType;
import io.github.cameletl.value.ColumnType.Kind;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The standard dialect, with the little more that H2 needs or can tell. */
final class H2Dialect extends StandardDialect {

    @Override
    public Undo prepare(Connection connection) throws SQLException {
        String zone = Queries.texts(
                        connection,
                        "SELECT SETTING_VALUE FROM INFORMATION_SCHEMA.SETTINGS WHERE SETTING_NAME = 'TIME ZONE'")
                .get(0);
        Queries.run(connection, "SET TIME ZONE 'UTC'");
        return Queries.whileOpen(connection, () -> Queries.run(connection, "SET TIME ZONE '" + zone + "'"));
    }

    @Override
    @Nullable
    String hazard(Connection connection, TableName.Stored table) throws SQLException {
        String sql = """
                SELECT 'it has the trigger "' || TRIGGER_NAME || '"' FROM INFORMATION_SCHEMA.TRIGGERS
                WHERE EVENT_OBJECT_SCHEMA = ? AND EVENT_OBJECT_TABLE = ? ORDER BY 1""";
        List<String> triggers = Queries.texts(connection, sql, table.schema(), table.table());
        return triggers.isEmpty() ? null : triggers.get(0);
    }

    @Override
    public String ddl(ColumnType type) {
        return switch (type.kind()) {
            case UUID -> "UUID";
            case BINARY -> "VARBINARY";
            case TEXT -> "VARCHAR";
            default -> super.ddl(type);
        };
    }

    @Override
    public String exactText(int length) {
        return length == 0 ? "VARCHAR_CASESENSITIVE" : "VARCHAR_CASESENSITIVE(" + length + ")";
    }

    @Override
    public void bind(PreparedStatement statement, int index, ColumnType type, @Nullable Object value)
            throws SQLException {
        // H2 stores text given for a JSON column as one JSON string, but parses bytes.
        if (type.kind() == Kind.JSON && value instanceof String json) {
            statement.setBytes(index, json.getBytes(StandardCharsets.UTF_8));
        } else {
            super.bind(statement, index, type, value);
        }
    }

    @Override
    public void advanceGenerator(Connection connection, TableInfo table, Column column, long highest)
            throws SQLException {
        String sql = """
                SELECT TABLE_SCHEMA, TABLE_NAME FROM INFORMATION_SCHEMA.COLUMNS
                WHERE TABLE_NAME = ? AND COLUMN_NAME = ? AND IDENTITY_INCREMENT > 0 AND IDENTITY_BASE <= ?""";
        boolean behind =
                Queries.list(connection, sql, TableName.Stored::read, table.name(), column.name(), highest).stream()
                        .anyMatch(found -> found.sql(this).equals(table.sqlName()));
        if (behind) {
            // Unlike the rest of H2's DDL, this does not commit.
            Queries.run(
                    connection,
                    "ALTER TABLE " + table.sqlName() + " ALTER COLUMN " + quote(column.name()) + " RESTART WITH "
                            + BigInteger.valueOf(highest).add(BigInteger.ONE));
        }
    }
}
