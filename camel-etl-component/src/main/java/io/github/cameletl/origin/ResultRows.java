package io.github.cameletl.origin;

import io.github.cameletl.engine.Fields;
import io.github.cameletl.engine.Row;
import io.github.cameletl.engine.Rows;
import io.github.cameletl.jdbc.dialect.Dialect;
import io.github.cameletl.job.EtlException;
import io.github.cameletl.value.ColumnType;
import io.github.cameletl.value.Values;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rest of a result set that the application owns, read as its database's dialect says. */
final class ResultRows implements Rows {

    private final String name;
    private final ResultSet results;
    private final Fields fields;

    /** Null for a row set that is not connected, whose values are Java objects already. */
    private final @Nullable Dialect dialect;

    ResultRows(String name, ResultSet results) {
        this.name = name;
        this.results = results;
        try {
            Statement statement = results.getStatement();
            this.dialect = statement == null ? null : Dialect.of(statement.getConnection());
            ResultSetMetaData columns = results.getMetaData();
            List<String> labels = new ArrayList<>();
            List<ColumnType> types = new ArrayList<>();
            for (int column = 1; column <= columns.getColumnCount(); column++) {
                String label = columns.getColumnLabel(column);
                if (labels.contains(label)) {
                    throw new EtlException(
                            name + " has two columns named \"" + label + "\". Give one an alias in the query.");
                }
                labels.add(label);
                types.add(dialect == null ? ColumnType.ANY : dialect.typeOf(columns, column));
            }
            this.fields = new Fields(labels, types);
        } catch (SQLException e) {
            throw unreadable(name, e);
        }
    }

    @Override
    public Fields fields() {
        return fields;
    }

    @Override
    public @Nullable Row next() {
        try {
            if (!results.next()) {
                return null;
            }
            @Nullable Object[] values = new Object[fields.names().size()];
            for (int i = 0; i < values.length; i++) {
                values[i] = dialect == null
                        ? Values.of(results.getObject(i + 1))
                        : dialect.read(results, i + 1, fields.types().get(i));
            }
            return new Row(0, values, null);
        } catch (SQLException e) {
            throw unreadable(name, e);
        }
    }

    private static EtlException unreadable(String name, SQLException e) {
        return new EtlException("The result set in " + name + " cannot be read: " + e.getMessage(), e);
    }

    @Override
    public void close() {}
}
