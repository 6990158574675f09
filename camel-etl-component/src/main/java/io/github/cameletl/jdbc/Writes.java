package io.github.cameletl.jdbc;

import io.github.cameletl.jdbc.StageTable.Write;
import io.github.cameletl.jdbc.dialect.TableInfo.Column;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Queued writes of one kind, in groups that name the same columns and so fit one statement. */
final class Writes {

    private final boolean ordered;
    private final List<Group> groups = new ArrayList<>();

    /** @param ordered whether a write may join only the group of the write before it */
    Writes(boolean ordered) {
        this.ordered = ordered;
    }

    /** @param origin the row, within its window, that the write comes from */
    void add(Write write, int origin) {
        Group group = groupFor(write);
        if (group.rows.size() == group.origins.length) {
            group.origins = Arrays.copyOf(group.origins, group.origins.length * 4);
        }
        group.origins[group.rows.size()] = origin;
        group.rows.add(write.row());
    }

    List<Group> groups() {
        return groups;
    }

    private Group groupFor(Write write) {
        for (int i = ordered ? Math.max(0, groups.size() - 1) : 0; i < groups.size(); i++) {
            Group group = groups.get(i);
            if (group.columns.equals(write.columns()) && group.where.equals(write.where())) {
                return group;
            }
        }
        Group group = new Group(write.columns(), write.where());
        groups.add(group);
        return group;
    }

    static final class Group {
        final List<Column> columns;
        final List<Column> where;
        final List<@Nullable Object[]> rows = new ArrayList<>();
        int[] origins = new int[16];

        Group(List<Column> columns, List<Column> where) {
            this.columns = columns;
            this.where = where;
        }
    }
}
