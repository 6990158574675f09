package io.github.cameletl.jdbc.dialect;

import io.github.cameletl.engine.Fill;
import io.github.cameletl.jdbc.dialect.Keys.ForeignPart;
import io.github.cameletl.jdbc.dialect.Keys.UniquePart;
import io.github.cameletl.jdbc.dialect.TableInfo.Column;
import io.github.cameletl.jdbc.dialect.TableName.Stored;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Describes tables from SQLite's pragmas. SQLite ignores case in names, quoted or not. */
final class SqliteCatalog {

    /** In the order in which SQLite looks for a name with no schema. */
    private static final String TABLES = """
            SELECT t.schema, t.name, t.type, t.strict FROM pragma_table_list t JOIN pragma_database_list d ON d.name = t.schema
            WHERE t.name = ?1 COLLATE NOCASE AND (?2 = '' OR t.schema = ?2 COLLATE NOCASE)
            ORDER BY t.schema <> 'temp', d.seq""";

    /** A primary key with no index of its own is the rowid. */
    private static final String UNIQUE = """
            SELECT i.name, c.name, i.origin = 'pk', i.partial, upper(c.coll) <> 'BINARY', c.seqno
            FROM pragma_index_list(?1, ?2) i, pragma_index_xinfo(i.name, ?2) c WHERE i."unique" AND c."key"
            UNION ALL
            SELECT '', name, 1, 0, 0, 0 FROM pragma_table_info(?1, ?2)
            WHERE pk AND NOT EXISTS (SELECT 1 FROM pragma_index_list(?1, ?2) WHERE origin = 'pk')
            ORDER BY 1, 6""";

    private static final String COLUMNS = """
            SELECT name, type, NOT "notnull" AND NOT pk, hidden > 1, upper(coalesce(dflt_value, 'NULL')) <> 'NULL'
            FROM pragma_table_xinfo(?1, ?2) WHERE hidden <> 1 ORDER BY cid""";

    /** The pragma spells the parent's names as the key's author did, and numbers keys from the last written. */
    private static final String FOREIGN = """
            SELECT f.id, f."from",
              coalesce((SELECT name FROM pragma_table_list WHERE schema = ?2 AND name = f."table" COLLATE NOCASE), f."table"),
              coalesce((SELECT name FROM pragma_table_xinfo(f."table", ?2)
                        WHERE iif(f."to" IS NULL, pk = f.seq + 1, name = f."to" COLLATE NOCASE)), f."to", '')
            FROM pragma_foreign_key_list(?1, ?2) f ORDER BY f.id DESC, f.seq""";

    private record Found(Stored table, String type, boolean strict) {}

    private final Dialect dialect;
    private final Connection connection;

    SqliteCatalog(Dialect dialect, Connection connection) {
        this.dialect = dialect;
        this.connection = connection;
    }

    List<String> tableNames() throws SQLException {
        return Queries.texts(connection, """
                SELECT iif(schema IN ('main', 'temp'), name, schema || '.' || name) FROM pragma_table_list
                WHERE type <> 'shadow' AND name NOT GLOB 'sqlite_*' ORDER BY 1""");
    }

    @Nullable
    TableInfo describe(TableName name) throws SQLException {
        List<Found> found = Queries.list(
                connection,
                TABLES,
                row -> new Found(Stored.read(row), row.getString(3), row.getBoolean(4)),
                name.table().text(),
                name.schemaText());
        return found.isEmpty() ? null : describe(found.get(0));
    }

    private TableInfo describe(Found found) throws SQLException {
        Stored table = found.table();
        String master = dialect.quote(table.schema()) + ".sqlite_master";
        SqliteDefinition definition = SqliteDefinition.parse(String.join(
                "",
                Queries.texts(
                        connection,
                        "SELECT sql FROM " + master + " WHERE type = 'table' AND name = ?",
                        table.table())));
        List<UniquePart> unique = list(UNIQUE, table, Keys::uniquePart);
        boolean rowid = unique.stream().anyMatch(part -> part.index().isEmpty());
        List<String> primary = Keys.primary(unique);
        return new TableInfo(
                table.table(),
                table.sql(dialect),
                list(COLUMNS, table, row -> column(row, found.strict(), rowid ? primary : List.of())),
                primary,
                Keys.unique(unique),
                Keys.foreign(list(FOREIGN, table, row -> foreignPart(row, table, definition.deferred()))),
                definition.checks(),
                hazard(found, master, definition),
                Keys.otherUniqueness(unique),
                true);
    }

    private <T> List<T> list(String sql, Stored table, Queries.Reader<T> reader) throws SQLException {
        return Queries.list(connection, sql, reader, table.table(), table.schema());
    }

    private static Column column(ResultSet row, boolean strict, List<String> rowid) throws SQLException {
        String name = row.getString(1);
        String declared = row.getString(2);
        Fill fill = row.getBoolean(5) ? Fill.DEFAULT : Fill.NULL;
        if (row.getBoolean(4)) {
            fill = Fill.COMPUTED;
        } else if (rowid.contains(name)) {
            fill = Fill.KEY;
        }
        return new Column(
                name, SqliteTypes.of(declared, strict), SqliteTypes.name(declared), row.getBoolean(3), fill, null);
    }

    private ForeignPart foreignPart(ResultSet row, Stored table, List<Boolean> deferred) throws SQLException {
        return new ForeignPart(
                row.getString(1),
                row.getString(2),
                new Stored(table.schema(), row.getString(3)).sql(dialect),
                row.getString(4),
                deferred.get(deferred.size() - 1 - row.getInt(1)));
    }

    private @Nullable String hazard(Found found, String master, SqliteDefinition definition) throws SQLException {
        if (!found.type().equals("table")) {
            return found.type().equals("view") ? "it is a view" : "it is a virtual table";
        }
        List<String> triggers = Queries.texts(
                connection,
                "SELECT name FROM (SELECT * FROM " + master + " UNION ALL SELECT * FROM temp.sqlite_master)"
                        + " WHERE type = 'trigger' AND tbl_name = ? COLLATE NOCASE ORDER BY 1",
                found.table().table());
        if (!triggers.isEmpty()) {
            return "it has the trigger \"" + triggers.get(0) + "\"";
        }
        return definition.resolvesConflicts() ? "it has an ON CONFLICT clause" : null;
    }
}
