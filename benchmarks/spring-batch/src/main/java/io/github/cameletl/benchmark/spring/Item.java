package io.github.cameletl.benchmark.spring;

import java.math.BigDecimal;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** One row's typed values, standing where an application would have a domain object. */
final class Item {

    private final @Nullable Object[] values;

    Item(@Nullable Object... values) {
        this.values = values;
    }

    @Nullable
    Object get(int index) {
        return values[index];
    }

    /** Sets one parameter for each value, through the driver's typed setters. */
    void bind(PreparedStatement statement) throws SQLException {
        for (int i = 0; i < values.length; i++) {
            Object value = values[i];
            if (value == null) {
                // Only text is ever empty in these workloads.
                statement.setNull(i + 1, Types.VARCHAR);
            } else if (value instanceof String text) {
                statement.setString(i + 1, text);
            } else if (value instanceof Long number) {
                statement.setLong(i + 1, number);
            } else if (value instanceof BigDecimal number) {
                statement.setBigDecimal(i + 1, number);
            } else if (value instanceof Boolean truth) {
                statement.setBoolean(i + 1, truth);
            } else {
                statement.setObject(i + 1, value);
            }
        }
    }

    /** Spring Batch's own aggregator does not double the quotes inside a value. */
    String toCsv() {
        StringJoiner line = new StringJoiner(",");
        for (Object value : values) {
            String text = value == null ? "" : value.toString();
            boolean plain = text.indexOf(',') < 0 && text.indexOf('"') < 0 && text.indexOf('\n') < 0;
            line.add(plain ? text : '"' + text.replace("\"", "\"\"") + '"');
        }
        return line.toString();
    }
}
