package io.github.cameletl.jdbc.dialect;

import io.github.cameletl.engine.Fill;
import io.github.cameletl.jdbc.dialect.Keys.ForeignPart;
import io.github.cameletl.jdbc.dialect.Keys.UniquePart;
import io.github.cameletl.jdbc.dialect.TableInfo.Column;
import io.github.cameletl.jdbc.dialect.TableName.Stored;
import io.github.cameletl.value.ColumnType;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Describes tables from JDBC's metadata. Its results are read left to right, as some drivers require. */
final class StandardCatalog {

    private final StandardDialect dialect;
    private final Connection connection;
    private final DatabaseMetaData metadata;
    private final @Nullable String catalog;

    StandardCatalog(StandardDialect dialect, Connection connection) throws SQLException {
        this.dialect = dialect;
        this.connection = connection;
        this.metadata = connection.getMetaData();
        this.catalog = connection.getCatalog();
    }

    List<String> tableNames() throws SQLException {
        return tables(connection.getSchema(), "TABLE", "BASE TABLE", "VIEW").stream()
                .map(Stored::table)
                .sorted()
                .toList();
    }

    @Nullable
    TableInfo describe(TableName name) throws SQLException {
        Stored table =
                name.pick(tables(name.schema() == null ? connection.getSchema() : null, "TABLE", "BASE TABLE", "VIEW"));
        if (table == null) {
            return null;
        }
        String schema = table.schema().isEmpty() ? null : table.schema();
        List<UniquePart> unique = new ArrayList<>(primaryKey(schema, table.table()));
        unique.addAll(uniqueIndexes(schema, table.table()));
        return new TableInfo(
                table.table(),
                table.sql(dialect),
                Queries.list(
                        metadata.getColumns(catalog, literal(schema), literal(table.table()), "%"),
                        StandardCatalog::column),
                Keys.primary(unique),
                Keys.unique(unique),
                Keys.foreign(Queries.list(metadata.getImportedKeys(catalog, schema, table.table()), this::foreignPart)),
                List.of(),
                tables(schema, "VIEW").contains(table) ? "it is a view" : dialect.hazard(connection, table),
                Keys.otherUniqueness(unique),
                metadata.supportsTransactions());
    }

    private List<Stored> tables(@Nullable String schema, String... types) throws SQLException {
        return Queries.list(metadata.getTables(catalog, literal(schema), "%", types), row -> stored(row, "TABLE"));
    }

    private static Stored stored(ResultSet row, String prefix) throws SQLException {
        return new Stored(
                Objects.requireNonNullElse(row.getString(prefix + "_SCHEM"), ""), row.getString(prefix + "_NAME"));
    }

    /** A search pattern that matches only this name. */
    private @Nullable String literal(@Nullable String name) throws SQLException {
        String escape = Objects.requireNonNullElse(metadata.getSearchStringEscape(), "");
        return name == null
                ? null
                : name.replace(escape, escape + escape)
                        .replace("_", escape + "_")
                        .replace("%", escape + "%");
    }

    private static Column column(ResultSet row) throws SQLException {
        String name = row.getString("COLUMN_NAME");
        int jdbcType = row.getInt("DATA_TYPE");
        String typeName = row.getString("TYPE_NAME");
        int size = row.getInt("COLUMN_SIZE");
        int scale = row.getInt("DECIMAL_DIGITS");
        ColumnType type = StandardTypes.of(jdbcType, typeName, size, row.wasNull() ? ColumnType.ANY_SCALE : scale);
        boolean nullable = row.getInt("NULLABLE") != DatabaseMetaData.columnNoNulls;
        String fallback = row.getString("COLUMN_DEF");
        Fill fill = fallback == null || fallback.equalsIgnoreCase("NULL") ? Fill.NULL : Fill.DEFAULT;
        if ("YES".equals(row.getString("IS_AUTOINCREMENT"))) {
            fill = Fill.KEY;
        } else if (row.getMetaData().getColumnCount() >= 24 && "YES".equals(row.getString(24))) {
            // IS_GENERATEDCOLUMN came with JDBC 4.1, and some drivers still lack it.
            fill = Fill.COMPUTED;
        }
        return new Column(name, type, typeName, nullable, fill, null);
    }

    private List<UniquePart> primaryKey(@Nullable String schema, String table) throws SQLException {
        // JDBC sorts these by name.
        return Queries.list(
                        metadata.getPrimaryKeys(catalog, schema, table),
                        row -> Map.entry(row.getString("COLUMN_NAME"), row.getInt("KEY_SEQ")))
                .stream()
                .sorted(Map.Entry.comparingByValue())
                .map(part -> new UniquePart("", part.getKey(), true, false, false))
                .toList();
    }

    private List<UniquePart> uniqueIndexes(@Nullable String schema, String table) throws SQLException {
        // A row with no index name holds the table's statistics.
        return Queries.list(
                        metadata.getIndexInfo(catalog, schema, table, true, true),
                        row -> new UniquePart(
                                Objects.requireNonNullElse(row.getString("INDEX_NAME"), ""),
                                row.getString("COLUMN_NAME"),
                                false,
                                row.getString("FILTER_CONDITION") != null,
                                false))
                .stream()
                .filter(part -> !part.index().isEmpty())
                .toList();
    }

    private ForeignPart foreignPart(ResultSet row) throws SQLException {
        String parent = stored(row, "PKTABLE").sql(dialect);
        String parentColumn = row.getString("PKCOLUMN_NAME");
        String column = row.getString("FKCOLUMN_NAME");
        String key = parent + row.getString("FK_NAME");
        boolean deferred = row.getInt("DEFERRABILITY") == DatabaseMetaData.importedKeyInitiallyDeferred;
        return new ForeignPart(key, column, parent, parentColumn, deferred);
    }
}
