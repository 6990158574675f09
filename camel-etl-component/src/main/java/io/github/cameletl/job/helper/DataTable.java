package io.github.cameletl.job.helper;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Records that share their columns.
 *
 * @param rows each maps a column's name to its value
 */
public record DataTable(List<String> columns, List<Map<String, @Nullable Object>> rows) {

    /** The columns are the records' keys, in the order in which they first appear. */
    public static DataTable of(List<Map<String, @Nullable Object>> rows) {
        return new DataTable(
                rows.stream().flatMap(row -> row.keySet().stream()).distinct().toList(), rows);
    }

    /** One value. The column's case does not count, since databases fold names in different ways. */
    public @Nullable Object get(int row, String column) {
        String name = columns.contains(column)
                ? column
                : columns.stream()
                        .filter(column::equalsIgnoreCase)
                        .findFirst()
                        .orElseThrow(() -> new IllegalArgumentException(
                                "The table has no column \"" + column + "\". It has " + columns + "."));
        return rows.get(row).get(name);
    }
}
