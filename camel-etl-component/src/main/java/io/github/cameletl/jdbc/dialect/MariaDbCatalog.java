package io.github.cameletl.jdbc.dialect;

import io.github.cameletl.engine.Fill;
import io.github.cameletl.jdbc.dialect.Keys.ForeignPart;
import io.github.cameletl.jdbc.dialect.Keys.UniquePart;
import io.github.cameletl.jdbc.dialect.TableInfo.Column;
import io.github.cameletl.jdbc.dialect.TableName.Stored;
import io.github.cameletl.value.ColumnType;
import io.github.cameletl.value.ColumnType.Kind;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Describes tables from {@code information_schema}. Each query names its table, so that the server opens no other. */
final class MariaDbCatalog {

    private static final String TABLES = "SELECT table_schema, table_name FROM information_schema.tables WHERE ";

    private static final String STORAGE = """
            SELECT table_type = 'VIEW', coalesce(
              (SELECT e.transactions = 'YES' FROM information_schema.engines e WHERE e.engine = t.engine), true)
            FROM information_schema.tables t WHERE table_schema = ? AND table_name = ?""";

    private static final String TRIGGERS = """
            SELECT trigger_name FROM information_schema.triggers
            WHERE event_object_schema = ? AND event_object_table = ? ORDER BY 1""";

    private static final String COLUMNS = """
            SELECT column_name, data_type, column_type, character_maximum_length, character_set_name, numeric_precision,
              numeric_scale, datetime_precision, is_nullable, column_default, extra, column_comment
            FROM information_schema.columns WHERE table_schema = ? AND table_name = ? ORDER BY ordinal_position""";

    private static final String UNIQUE = """
            SELECT index_name, column_name, index_name = 'PRIMARY', sub_part IS NOT NULL, false
            FROM information_schema.statistics WHERE table_schema = ? AND table_name = ? AND non_unique = 0
            ORDER BY index_name, seq_in_index""";

    private static final String FOREIGN = """
            SELECT referenced_table_schema, referenced_table_name, constraint_name, column_name, referenced_column_name
            FROM information_schema.key_column_usage
            WHERE table_schema = ? AND table_name = ? AND referenced_table_name IS NOT NULL
            ORDER BY constraint_name, ordinal_position""";

    /** MySQL's view does not name the table. */
    private static final String CHECKS = """
            SELECT check_clause FROM information_schema.check_constraints
            WHERE constraint_schema = ? AND table_name = ? ORDER BY constraint_name""";

    private record Storage(boolean view, boolean transactional) {}

    private final Dialect dialect;
    private final Connection connection;
    private final boolean mysql;

    MariaDbCatalog(Dialect dialect, Connection connection, boolean mysql) {
        this.dialect = dialect;
        this.connection = connection;
        this.mysql = mysql;
    }

    List<String> tableNames() throws SQLException {
        return Queries.list(connection, TABLES + "table_schema = database() ORDER BY 2", row -> row.getString(2));
    }

    @Nullable
    TableInfo describe(TableName name) throws SQLException {
        Stored table = name.pick(
                name.schema() == null
                        ? Queries.list(connection, TABLES + "table_schema = database()", Stored::read)
                        : Queries.list(
                                connection,
                                TABLES + "lower(table_schema) = lower(?)",
                                Stored::read,
                                name.schemaText()));
        return table == null ? null : describe(table);
    }

    private TableInfo describe(Stored table) throws SQLException {
        Storage storage = list(STORAGE, table, row -> new Storage(row.getBoolean(1), row.getBoolean(2)))
                .get(0);
        List<String> checks = mysql ? List.of() : list(CHECKS, table, row -> row.getString(1));
        List<UniquePart> unique = list(UNIQUE, table, Keys::uniquePart);
        List<ForeignPart> foreign = list(
                FOREIGN,
                table,
                row -> new ForeignPart(
                        row.getString(3), row.getString(4), Stored.read(row).sql(dialect), row.getString(5), false));
        return new TableInfo(
                table.table(),
                table.sql(dialect),
                list(COLUMNS, table, row -> column(row, checks)),
                Keys.primary(unique),
                Keys.unique(unique),
                Keys.foreign(foreign),
                checks,
                storage.view() ? "it is a view" : trigger(table),
                Keys.otherUniqueness(unique),
                storage.transactional());
    }

    private <T> List<T> list(String sql, Stored table, Queries.Reader<T> reader) throws SQLException {
        return Queries.list(connection, sql, reader, table.schema(), table.table());
    }

    private @Nullable String trigger(Stored table) throws SQLException {
        List<String> triggers = list(TRIGGERS, table, row -> row.getString(1));
        return triggers.isEmpty() ? null : "it has the trigger \"" + triggers.get(0) + "\"";
    }

    private Column column(ResultSet row, List<String> checks) throws SQLException {
        String name = row.getString("column_name");
        String nativeType = row.getString("data_type");
        // MariaDB's JSON is LONGTEXT with this check.
        boolean json = nativeType.equals("longtext") && checks.contains("json_valid(" + dialect.quote(name) + ")");
        ColumnType type = json ? ColumnType.of(Kind.JSON) : MariaDbTypes.ofColumn(row);
        return new Column(name, type, nativeType, row.getString("is_nullable").equals("YES"), fill(row), null);
    }

    private Fill fill(ResultSet row) throws SQLException {
        String extra = Objects.toString(row.getString("extra"), "");
        if (extra.contains("auto_increment")) {
            return Fill.KEY;
        }
        if (extra.contains("VIRTUAL GENERATED") || extra.contains("STORED GENERATED")) {
            return Fill.COMPUTED;
        }
        // MariaDB gives the default as SQL, and MySQL as a value.
        String fallback = row.getString("column_default");
        return fallback == null || (!mysql && fallback.equals("NULL")) ? Fill.NULL : Fill.DEFAULT;
    }
}
