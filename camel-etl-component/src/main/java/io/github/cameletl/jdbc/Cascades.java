package io.github.cameletl.jdbc;

import io.github.cameletl.jdbc.dialect.Dialect;
import io.github.cameletl.jdbc.dialect.TableInfo;
import io.github.cameletl.job.EtlException;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Set;
import java.util.TreeSet;

/** Keeps the clearing of one table from silently emptying another that the job never names. */
final class Cascades {

    private final Session session;
    private final TableInfo table;

    Cascades(Session session, TableInfo table) {
        this.session = session;
        this.table = table;
    }

    void refuse() {
        Dialect dialect = session.dialect();
        for (String name : session.read(this::dependents)) {
            TableInfo child = session.describe(name);
            if (child == null || child.sqlName().equals(table.sqlName())) {
                continue;
            }
            for (TableInfo.ForeignKey key : child.foreignKeys()) {
                String sql = "SELECT 1 FROM " + child.sqlName() + " WHERE "
                        + dialect.quote(key.columns().get(0)) + " IS NOT NULL";
                if (key.parent().equals(table.sqlName())
                        && !session.page(1, sql).isEmpty()) {
                    throw new EtlException("clearing table \"" + table.name()
                            + "\" would also delete or change rows of \""
                            + child.name() + "\", through its foreign key. Empty that table first, in a later stage"
                            + " with \"clear\" or in an operation, or upsert instead.");
                }
            }
        }
    }

    /** The tables whose rows follow a delete from any table of this name. */
    private Set<String> dependents(Link link) throws SQLException {
        Set<String> names = new TreeSet<>();
        try (ResultSet keys = link.connection.getMetaData().getExportedKeys(null, null, table.name())) {
            while (keys.next()) {
                int rule = keys.getInt("DELETE_RULE");
                if (rule != DatabaseMetaData.importedKeyRestrict && rule != DatabaseMetaData.importedKeyNoAction) {
                    String schema = keys.getString("FKTABLE_SCHEM");
                    String owner = schema == null ? keys.getString("FKTABLE_CAT") : schema;
                    names.add((owner == null || owner.isEmpty() ? "" : link.dialect.quote(owner) + ".")
                            + link.dialect.quote(keys.getString("FKTABLE_NAME")));
                }
            }
        }
        return names;
    }
}
