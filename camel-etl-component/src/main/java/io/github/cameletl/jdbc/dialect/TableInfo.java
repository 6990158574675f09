package io.github.cameletl.jdbc.dialect;

import io.github.cameletl.engine.Fill;
import io.github.cameletl.value.ColumnType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the catalogue says of a table.
 *
 * @param sqlName quoted and qualified; equal for two names of one table
 * @param uniqueKeys every unique index on plain columns that covers all rows, the primary key included
 * @param checks the SQL expression of each check constraint, where the dialect can tell
 * @param hazard why writes to this table must be sent one statement at a time and in order, such as {@code it has
 *     the trigger "audit"}; null for a plain table
 * @param otherUniqueness whether it also has a unique index that is partial, is on an expression or a prefix, has its
 *     own collation, or takes nulls as equal
 */
public record TableInfo(
        String name,
        String sqlName,
        List<Column> columns,
        List<String> primaryKey,
        List<List<String>> uniqueKeys,
        List<ForeignKey> foreignKeys,
        List<String> checks,
        @Nullable String hazard,
        boolean otherUniqueness,
        boolean transactional) {

    /** Whether no two records can have the same values in these columns. */
    public boolean isUnique(List<String> names) {
        return uniqueKeys.stream().anyMatch(names::containsAll);
    }

    /** The column of exactly this name. */
    public Column column(String name) {
        for (Column column : columns) {
            if (column.name().equals(name)) {
                return column;
            }
        }
        throw new IllegalArgumentException(this.name + " has no column " + name);
    }

    /**
     * @param nativeType the database's own name for the type, fit for a cast and without length or precision
     * @param fill what the database does when an insert leaves the column out
     * @param generator a SQL expression that draws the column's next generated value ahead of an insert
     */
    public record Column(
            String name,
            ColumnType type,
            String nativeType,
            boolean nullable,
            Fill fill,
            @Nullable String generator) {}

    /**
     * @param parent the {@link TableInfo#sqlName} of the table referred to
     * @param deferred whether it is declared {@code INITIALLY DEFERRED}, and so is checked only at commit unless the
     *     transaction asks otherwise
     */
    public record ForeignKey(List<String> columns, String parent, List<String> parentColumns, boolean deferred) {}
}
