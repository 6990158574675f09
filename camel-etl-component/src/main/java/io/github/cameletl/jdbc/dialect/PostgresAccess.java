package io.github.cameletl.jdbc.dialect;

import io.github.cameletl.jdbc.dialect.TableInfo.Column;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/**
 * How a table's records can be looked up.
 *
 * @param indexed the columns that lead an index which serves equality on every row
 * @param readable whether the user may read the table and those that it refers to
 */
record PostgresAccess(Set<String> indexed, boolean readable) {

    private static final String QUERY = """
            SELECT ARRAY(SELECT a.attname::text
                         FROM pg_index i
                         JOIN pg_attribute a ON a.attrelid = i.indrelid AND a.attnum = i.indkey[0]
                         JOIN pg_class x ON x.oid = i.indexrelid
                         JOIN pg_am m ON m.oid = x.relam
                         WHERE i.indrelid = t AND i.indisvalid AND i.indpred IS NULL
                           AND i.indcollation[0] = a.attcollation AND m.amname IN ('btree', 'hash')),
                   has_table_privilege(t, 'SELECT') AND NOT EXISTS (
                       SELECT FROM pg_constraint k JOIN pg_class p ON p.oid = k.confrelid
                       WHERE k.conrelid = t
                         AND NOT (has_table_privilege(p.oid, 'SELECT') AND has_schema_privilege(p.relnamespace, 'USAGE')))
            FROM to_regclass(?) t""";

    static PostgresAccess of(TableStatements statements) throws SQLException {
        try (PreparedStatement statement = statements.connection.prepareStatement(QUERY)) {
            statement.setString(1, statements.table.sqlName());
            try (ResultSet results = statement.executeQuery()) {
                results.next();
                return new PostgresAccess(
                        Set.copyOf(Arrays.asList((String[]) results.getArray(1).getArray())), results.getBoolean(2));
            }
        }
    }

    boolean hasIndexFor(List<Column> key) {
        return key.stream().anyMatch(column -> indexed.contains(column.name()));
    }
}
