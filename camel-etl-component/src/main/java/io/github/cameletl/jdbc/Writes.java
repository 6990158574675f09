package io.github.cameletl.jdbc;

import io.github.cameletl.jdbc.StageTable.Write;
import io.github.cameletl.jdbc.dialect.TableInfo.Column;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Queued writes of one kind, in groups that name the same columns and so fit one statement. */
final class Writes {

    private final boolean ordered;
    private final List<Group> groups = new ArrayList<>();
    private final Map<List<Column>, Group> byColumns = new HashMap<>();
    private @Nullable Group last;

    /** @param ordered whether a write may join only the group of the write before it */
    Writes(boolean ordered) {
        this.ordered = ordered;
    }

    /** @param origin the row, within its window, that the write comes from */
    void add(Write write, int origin) {
        Group group = last;
        if (group == null || !group.columns.equals(write.columns())) {
            group = ordered ? null : byColumns.get(write.columns());
            if (group == null) {
                group = new Group(write.columns());
                groups.add(group);
                byColumns.put(write.columns(), group);
            }
            last = group;
        }
        if (group.rows.size() == group.origins.length) {
            group.origins = Arrays.copyOf(group.origins, group.origins.length * 4);
        }
        group.origins[group.rows.size()] = origin;
        group.rows.add(write.row());
    }

    List<Group> groups() {
        return groups;
    }

    boolean isEmpty() {
        return groups.isEmpty();
    }

    static final class Group {
        final List<Column> columns;
        final List<@Nullable Object[]> rows = new ArrayList<>();
        int[] origins = new int[16];

        Group(List<Column> columns) {
            this.columns = columns;
        }
    }
}
