package io.github.cameletl.script.facade;

import io.github.cameletl.engine.RowFault;
import io.github.cameletl.engine.Sql;
import io.github.cameletl.engine.TransientFailure;
import io.github.cameletl.job.EtlException;
import io.github.cameletl.job.Job;
import io.github.cameletl.job.helper.DataTable;
import io.github.cameletl.job.helper.SqlMembers;
import io.github.cameletl.value.Values;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

interface SqlTopic extends SqlMembers, Topic {

    /** A script holds a query's whole answer in memory. */
    int MAX_ROWS = 100_000;

    Pattern WHOLE_QUERY = Pattern.compile("(?i)\\s*(?:--|/\\*|(?:select|with|values|call|show|pragma)[\\s(*])");

    Facade.Binding binding();

    @Override
    default @Nullable Object ExecScalar(String sql, String connection, List<?> parameters) {
        return scalar(sql, connection, parameters, false);
    }

    @Override
    default @Nullable Object ExecScalarCache(String sql, String connection, List<?> parameters) {
        return scalar(sql, connection, parameters, true);
    }

    @Override
    default long ExecSQL(String sql, String connection, List<?> parameters) {
        return context().execute(orDestination(connection), bind(sql, parameters));
    }

    @Override
    default @Nullable Object SmartLookup(
            String table,
            String field,
            String filter,
            boolean cache,
            String orderBy,
            String connection,
            List<?> parameters) {
        return scalar(select(field, table, filter) + clause("ORDER BY", orderBy), connection, parameters, cache);
    }

    @Override
    default List<List<@Nullable Object>> SmartQuery(
            String table, String filter, String fields, String connection, List<?> parameters) {
        return query(table, filter, fields, connection, parameters).rows();
    }

    @Override
    default DataTable SmartQueryDT(String table, String filter, String fields, String connection, List<?> parameters) {
        Sql.Result result = query(table, filter, fields, connection, parameters);
        List<String> columns = result.columns();
        if (Set.copyOf(columns).size() < columns.size()) {
            throw new RowFault(null, "the query's columns " + columns + " repeat a name; rename one with AS");
        }
        List<Map<String, @Nullable Object>> rows = new ArrayList<>();
        for (List<@Nullable Object> values : result.rows()) {
            Map<String, @Nullable Object> row = new LinkedHashMap<>();
            for (int i = 0; i < columns.size(); i++) {
                row.put(columns.get(i), values.get(i));
            }
            rows.add(row);
        }
        return new DataTable(columns, rows);
    }

    private @Nullable Object scalar(String sql, String connection, List<?> parameters, boolean cached) {
        Sql.Result result = context().query(orDestination(connection), bind(sql, parameters), 1, cached);
        return result.rows().isEmpty() ? "" : result.rows().get(0).get(0);
    }

    private Sql.Result query(String table, String filter, String fields, String connection, List<?> parameters) {
        boolean whole = filter.isBlank()
                && fields.isBlank()
                && WHOLE_QUERY.matcher(table).lookingAt();
        String sql = whole ? table : select(fields.isBlank() ? "*" : fields, table, filter);
        Sql.Result result = context().query(orDestination(connection), bind(sql, parameters), MAX_ROWS + 1, false);
        if (result.rows().size() > MAX_ROWS) {
            throw new RowFault(
                    null, "the query has more than " + MAX_ROWS + " rows; filter it, or make it a job's origin");
        }
        return result;
    }

    private Sql bind(String sql, List<?> parameters) {
        List<@Nullable Object> arguments = new ArrayList<>();
        parameters.forEach(parameter -> arguments.add(Values.of(parameter)));
        try {
            return binding().bind(sql, arguments);
        } catch (TransientFailure e) {
            throw e;
        } catch (EtlException e) {
            throw new RowFault(null, String.valueOf(e.getMessage()));
        }
    }

    private static String select(String fields, String table, String filter) {
        return "SELECT " + fields + clause("FROM", table) + clause("WHERE", filter);
    }

    /** On a line of its own, in case the part before it ends in a comment. */
    private static String clause(String keyword, String text) {
        return text.isBlank() ? "" : "\n" + keyword + " " + text;
    }

    private static String orDestination(String connection) {
        return connection.isBlank() ? Job.DESTINATION : connection;
    }
}
