package io.github.cameletl.job.helper;

import static io.github.cameletl.job.helper.Effect.Kind.MEMORY;
import static io.github.cameletl.job.helper.Effect.Kind.NONE;
import static io.github.cameletl.job.helper.Effect.Kind.TRANSACTIONAL;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * SQL in the run's transaction. Tokens in it are bound, as is one of {@code parameters} for each {@code ?}. A blank
 * connection is the destination. A lookup that finds no record gives the empty text, and a SQL NULL is null.
 */
public interface SqlMembers {

    @Effect(NONE)
    default @Nullable Object ExecScalar(String sql) {
        return ExecScalar(sql, "", List.of());
    }

    @Effect(NONE)
    default @Nullable Object ExecScalar(String sql, String connection) {
        return ExecScalar(sql, connection, List.of());
    }

    @Effect(NONE)
    default @Nullable Object ExecScalar(String sql, List<?> parameters) {
        return ExecScalar(sql, "", parameters);
    }

    /** The first column of the first record. */
    @Effect(NONE)
    @Nullable
    Object ExecScalar(String sql, String connection, List<?> parameters);

    @Effect(MEMORY)
    default @Nullable Object ExecScalarCache(String sql) {
        return ExecScalarCache(sql, "", List.of());
    }

    @Effect(MEMORY)
    default @Nullable Object ExecScalarCache(String sql, List<?> parameters) {
        return ExecScalarCache(sql, "", parameters);
    }

    @Effect(MEMORY)
    @Nullable
    Object ExecScalarCache(String sql, String connection, List<?> parameters);

    @Effect(TRANSACTIONAL)
    default long ExecSQL(String sql) {
        return ExecSQL(sql, "", List.of());
    }

    @Effect(TRANSACTIONAL)
    default long ExecSQL(String sql, String connection) {
        return ExecSQL(sql, connection, List.of());
    }

    @Effect(TRANSACTIONAL)
    default long ExecSQL(String sql, List<?> parameters) {
        return ExecSQL(sql, "", parameters);
    }

    /** Returns the number of records affected. Only the destination's transaction is the row's own. */
    @Effect(TRANSACTIONAL)
    long ExecSQL(String sql, String connection, List<?> parameters);

    @Effect(MEMORY)
    default @Nullable Object SmartLookup(String table, String field, String filter) {
        return SmartLookup(table, field, filter, List.of());
    }

    @Effect(MEMORY)
    default @Nullable Object SmartLookup(String table, String field, String filter, List<?> parameters) {
        return SmartLookup(table, field, filter, false, "", "", parameters);
    }

    /** One field of the first record that passes the filter. */
    @Effect(MEMORY)
    @Nullable
    Object SmartLookup(
            String table,
            String field,
            String filter,
            boolean cache,
            String orderBy,
            String connection,
            List<?> parameters);

    @Effect(NONE)
    default List<List<@Nullable Object>> SmartQuery(String table) {
        return SmartQuery(table, "", "", "", List.of());
    }

    @Effect(NONE)
    default List<List<@Nullable Object>> SmartQuery(String table, String filter, String fields) {
        return SmartQuery(table, filter, fields, "", List.of());
    }

    /** Values by row, then by column. With no filter and no fields, {@code table} may be a whole query. */
    @Effect(NONE)
    List<List<@Nullable Object>> SmartQuery(
            String table, String filter, String fields, String connection, List<?> parameters);

    @Effect(NONE)
    default DataTable SmartQueryDT(String table) {
        return SmartQueryDT(table, "", "", "", List.of());
    }

    @Effect(NONE)
    default DataTable SmartQueryDT(String table, String filter, String fields) {
        return SmartQueryDT(table, filter, fields, "", List.of());
    }

    @Effect(NONE)
    DataTable SmartQueryDT(String table, String filter, String fields, String connection, List<?> parameters);
}
