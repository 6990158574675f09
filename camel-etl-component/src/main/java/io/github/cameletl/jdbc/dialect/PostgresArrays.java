package io.github.cameletl.jdbc.dialect;

import static io.github.cameletl.jdbc.dialect.TableStatements.join;

import io.github.cameletl.jdbc.dialect.TableInfo.Column;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.postgresql.core.BaseConnection;
import org.postgresql.jdbc.PgArray;

/** Rows as one binary array parameter for each column, so that one statement serves any number of rows. */
final class PostgresArrays {

    private final BaseConnection connection;
    private final PostgresEncoder encoder;

    PostgresArrays(BaseConnection connection, PostgresEncoder encoder) {
        this.connection = connection;
        this.encoder = encoder;
    }

    /**
     * A query for the rows, in order, with their index as {@code n} and their values as {@code c0}, {@code c1} and so
     * on. In a select list the arrays are read in step, where in a FROM clause each would be stored first.
     */
    static String rows(List<Column> columns) {
        return "SELECT unnest(?) AS n"
                + join(columns.size(), "", i -> ", unnest(?)::" + columns.get(i).nativeType() + " AS c" + i);
    }

    /** Binds the parameters of {@link #rows}, taking each column from its position in the rows. */
    void bind(PreparedStatement statement, List<Column> columns, List<@Nullable Object[]> rows, int... positions)
            throws SQLException {
        var indexes = new int[rows.size()];
        Arrays.setAll(indexes, i -> i);
        statement.setObject(1, indexes);
        for (int i = 0; i < columns.size(); i++) {
            bindColumn(statement, i + 2, columns.get(i), rows, positions[i]);
        }
    }

    void bind(PreparedStatement statement, List<Column> columns, List<@Nullable Object[]> rows) throws SQLException {
        bind(statement, columns, rows, IntStream.range(0, columns.size()).toArray());
    }

    void bindColumn(PreparedStatement statement, int index, Column column, List<@Nullable Object[]> rows, int position)
            throws SQLException {
        PostgresWire wire = PostgresWire.of(column);
        statement.setArray(index, new PgArray(connection, wire.arrayOid, encoder.array(wire, rows, position)));
    }
}
