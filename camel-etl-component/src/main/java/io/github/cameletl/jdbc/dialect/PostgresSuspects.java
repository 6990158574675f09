package io.github.cameletl.jdbc.dialect;

import static io.github.cameletl.jdbc.dialect.TableStatements.join;

import io.github.cameletl.engine.Fill;
import io.github.cameletl.jdbc.dialect.TableInfo.Column;
import io.github.cameletl.jdbc.dialect.TableInfo.ForeignKey;
import io.github.cameletl.jdbc.dialect.TableStatements.Shape;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The read-only query that finds the rows which a table's constraints might refuse. */
final class PostgresSuspects {

    /** A string, a quoted name, or a plain word. */
    private static final Pattern TOKEN = Pattern.compile("'[^']*'|\"((?:[^\"]|\"\")*+)\"|([\\w$]+|\\.\\*)");

    private static final String INDEX = "\"etl index\"";

    private final TableStatements statements;
    private final List<Column> given;
    private final List<List<String>> uniqueKeys;
    private final List<Column> sent = new ArrayList<>();
    private final List<Column> leftNull = new ArrayList<>();

    private PostgresSuspects(TableStatements statements, List<Column> given, List<List<String>> uniqueKeys) {
        this.statements = statements;
        this.given = given;
        this.uniqueKeys = uniqueKeys;
    }

    /** Null if a constraint depends on something that the rows do not show. */
    static @Nullable PostgresSuspects of(TableStatements statements, List<Column> given) {
        TableInfo table = statements.table;
        if (table.hazard() != null
                || table.otherUniqueness()
                || table.foreignKeys().stream().anyMatch(key -> key.parent().equals(table.sqlName()))) {
            return null;
        }
        List<Column> omitted = new ArrayList<>(table.columns());
        omitted.removeAll(given);
        // A key that holds a newly generated value, or a null, is like no other.
        List<List<String>> uniqueKeys = table.uniqueKeys().stream()
                .filter(key -> omitted.stream()
                        .noneMatch(c -> key.contains(c.name()) && (c.fill() == Fill.KEY || c.fill() == Fill.NULL)))
                .toList();
        Set<String> used = new HashSet<>();
        uniqueKeys.forEach(used::addAll);
        table.foreignKeys().forEach(key -> used.addAll(key.columns()));
        table.checks().forEach(check -> used.addAll(namesIn(check)));
        if (used.contains(".*") || used.contains("tableoid")) {
            return null;
        }
        var query = new PostgresSuspects(statements, given, uniqueKeys);
        for (Column column : table.columns()) {
            if (used.contains(column.name())) {
                if (omitted.contains(column) && column.fill() != Fill.NULL) {
                    return null;
                }
                (omitted.contains(column) ? query.leftNull : query.sent).add(column);
            }
        }
        return query;
    }

    private static List<String> namesIn(String expression) {
        return TOKEN.matcher(expression)
                .results()
                .map(token ->
                        token.group(1) == null ? token.group(2) : token.group(1).replace("\"\"", "\""))
                .filter(Objects::nonNull)
                .toList();
    }

    BitSet find(PostgresArrays arrays, List<@Nullable Object[]> rows) throws SQLException {
        var suspects = new BitSet();
        if (rows.isEmpty()
                || (sent.isEmpty()
                        && leftNull.isEmpty()
                        && statements.table.checks().isEmpty())) {
            return suspects;
        }
        PreparedStatement statement =
                PostgresPlan.PROBE.prepare(statements, new Shape("suspects", given, List.of(), 0), this::sql);
        arrays.bind(
                statement, sent, rows, sent.stream().mapToInt(given::indexOf).toArray());
        try (ResultSet results = PostgresPlan.query(statement)) {
            while (results.next()) {
                suspects.set(results.getInt(1));
            }
        }
        return suspects;
    }

    private String sql() {
        TableInfo table = statements.table;
        List<Column> used = TableStatements.concat(sent, leftNull);
        // The empty first half of the union gives each column its name and collation.
        String rows = "SELECT 0 AS " + INDEX + join(used.size(), "", i -> ", " + statements.name(used.get(i)))
                + " FROM " + table.sqlName() + " WHERE false UNION ALL SELECT *" + ", NULL".repeat(leftNull.size())
                + " FROM (" + PostgresArrays.rows(sent) + ") u";
        var refused = new StringJoiner(" OR ");
        // The driver would take a check's ? operator for a parameter.
        table.checks().forEach(check -> refused.add("(" + escapeOperators(check) + ") IS FALSE"));
        for (List<String> key : uniqueKeys) {
            refused.add("(row_number() OVER (PARTITION BY " + columns(key, ", ", "") + " ORDER BY " + INDEX
                    + ") > 1 AND " + columns(key, " AND ", " IS NOT NULL") + ")");
            refused.add(exists(table.sqlName(), key, key));
        }
        for (ForeignKey key : table.foreignKeys()) {
            // Under MATCH FULL a key that is partly null is refused too.
            refused.add("((" + columns(key.columns(), " OR ", " IS NOT NULL") + ") AND NOT "
                    + exists(key.parent(), key.parentColumns(), key.columns()) + ")");
        }
        return "SELECT n FROM (SELECT " + INDEX + " AS n, " + refused + " AS refused FROM (" + rows
                + " OFFSET 0) r) s WHERE refused";
    }

    private static String escapeOperators(String expression) {
        return Pattern.compile("'[^']*'|\"[^\"]*\"|\\?")
                .matcher(expression)
                .replaceAll(token -> token.group().equals("?") ? "??" : "$0");
    }

    private String columns(List<String> names, String separator, String suffix) {
        return join(names.size(), separator, i -> "r." + statements.dialect.quote(names.get(i)) + suffix);
    }

    /** OFFSET keeps the planner from hashing the whole table. */
    private String exists(String table, List<String> theirs, List<String> ours) {
        Dialect dialect = statements.dialect;
        return "EXISTS (SELECT FROM " + table + " p WHERE "
                + join(
                        theirs.size(),
                        " AND ",
                        i -> "p." + dialect.quote(theirs.get(i)) + " = r." + dialect.quote(ours.get(i)))
                + " OFFSET 0)";
    }
}
