package io.github.cameletl.jdbc.dialect;

import io.github.cameletl.job.EtlException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A table's name as a user wrote it: {@code table} or {@code schema.table}, each part bare or quoted. */
record TableName(@Nullable Part schema, Part table) {

    private static final String PART = "(\"(?:[^\"]|\"\")++\"|`(?:[^`]|``)++`|\\[[^\\]]++]|[^.\"`\\[][^.]*+)";
    private static final Pattern NAME = Pattern.compile("(?:" + PART + "\\.)?" + PART);

    record Part(String text, boolean quoted) {

        private static Part of(String written) {
            String open = written.substring(0, 1);
            if (!"\"`[".contains(open)) {
                return new Part(written, false);
            }
            String inner = written.substring(1, written.length() - 1);
            return new Part(open.equals("[") ? inner : inner.replace(open + open, open), true);
        }

        /** The candidates spelt just so; failing that, unless quoted, those in another case. */
        private List<Stored> best(List<Stored> candidates, Function<Stored, String> name) {
            List<Stored> exact =
                    candidates.stream().filter(c -> name.apply(c).equals(text)).toList();
            return quoted || !exact.isEmpty()
                    ? exact
                    : candidates.stream()
                            .filter(c -> name.apply(c).equalsIgnoreCase(text))
                            .toList();
        }
    }

    /**
     * A name as the catalogue holds it.
     *
     * @param schema empty where the database has none
     */
    record Stored(String schema, String table) {

        /** From the first two columns. */
        static Stored read(ResultSet row) throws SQLException {
            return new Stored(row.getString(1), row.getString(2));
        }

        String sql(Dialect dialect) {
            return (schema.isEmpty() ? "" : dialect.quote(schema) + ".") + dialect.quote(table);
        }
    }

    static TableName parse(String name) {
        Matcher parts = NAME.matcher(name);
        if (!parts.matches()) {
            throw new EtlException("\"" + name + "\" is not a table name. Write table or schema.table, and put a part"
                    + " that holds a dot in double quotes.");
        }
        return new TableName(parts.group(1) == null ? null : Part.of(parts.group(1)), Part.of(parts.group(2)));
    }

    /** The schema as written; empty if there is none. */
    String schemaText() {
        return schema == null ? "" : schema.text();
    }

    /** The candidate that this name means, if any. */
    @Nullable
    Stored pick(List<Stored> candidates) {
        List<Stored> best =
                table.best(schema == null ? candidates : schema.best(candidates, Stored::schema), Stored::table);
        if (best.size() > 1) {
            throw new EtlException("The table name \"" + table.text() + "\" could mean "
                    + best.stream()
                            .map(c -> c.schema() + "." + c.table())
                            .sorted()
                            .collect(Collectors.joining(" or "))
                    + ". Write it in the same case as the one you mean.");
        }
        return best.isEmpty() ? null : best.get(0);
    }
}
