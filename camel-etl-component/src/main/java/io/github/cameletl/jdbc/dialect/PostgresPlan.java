package io.github.cameletl.jdbc.dialect;

import io.github.cameletl.jdbc.dialect.TableStatements.Shape;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Supplier;
import org.postgresql.PGStatement;

/**
 * How a statement finds its records. The planner cannot be left to choose: it keeps the scan that suited a table while
 * it was empty, for foreign-key checks too. The settings travel with the statement and end with the transaction.
 */
enum PostgresPlan {
    /** One index probe for each key. A scan that cannot be avoided then looks costly enough to compile, hence jit. */
    PROBE("SELECT set_config('enable_seqscan', 'off', true), set_config('jit', 'off', true);", ""),

    /** One scan for all keys, planned for the table's present size. */
    SCAN(
            "SELECT set_config('enable_seqscan', 'on', true), set_config('enable_nestloop', 'off', true),"
                    + " set_config('jit', 'off', true);",
            "; SELECT set_config('enable_nestloop', NULL, true)");

    private final String before;
    private final String after;

    PostgresPlan(String before, String after) {
        this.before = before;
        this.after = after;
    }

    PreparedStatement prepare(TableStatements statements, Shape shape, Supplier<String> sql) throws SQLException {
        return statements.prepare(shape, () -> {
            PreparedStatement statement = statements.connection.prepareStatement(before + sql.get() + after);
            if (this == SCAN) {
                statement.unwrap(PGStatement.class).setPrepareThreshold(0);
            }
            return statement;
        });
    }

    /** Runs what {@link #prepare} gave, and returns the results of the statement proper. */
    static ResultSet query(PreparedStatement statement) throws SQLException {
        statement.execute();
        statement.getMoreResults();
        return statement.getResultSet();
    }

    /** As {@link #query}, for a statement that counts its rows. */
    static int count(PreparedStatement statement) throws SQLException {
        statement.execute();
        statement.getMoreResults();
        return statement.getUpdateCount();
    }

    /** Applies the settings of {@link #PROBE} to the statements that follow. */
    static void preferIndexes(TableStatements statements) throws SQLException {
        PROBE.prepare(statements, new Shape("settings", List.of(), List.of(), 0), () -> "")
                .execute();
    }
}
