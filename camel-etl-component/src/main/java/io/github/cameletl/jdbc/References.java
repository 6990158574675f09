package io.github.cameletl.jdbc;

import io.github.cameletl.engine.Destination;
import io.github.cameletl.engine.Fill;
import io.github.cameletl.jdbc.dialect.TableInfo;
import io.github.cameletl.jdbc.dialect.TableInfo.ForeignKey;
import io.github.cameletl.value.Values;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Keeps regrouping from mending a broken reference. Parents are sent before children, so a child that refers to a
 * record which only a later row inserts would pass, where row by row it fails.
 */
final class References {

    private final StageTable stage;
    private final List<Parent> parents = new ArrayList<>();

    /** The record that this stage last found or inserted, which therefore exists. */
    private @Nullable Object @Nullable [] lastValues;

    private @Nullable Object lastId;
    private boolean lastInserted;
    /** Whether a queued write refers to a record of this table that is not known to exist. */
    private boolean awaited;

    References(StageTable stage) {
        this.stage = stage;
    }

    /** Watches this stage's references to the table of one that is sent no later. */
    void watch(References parent) {
        for (ForeignKey key : stage.table.foreignKeys()) {
            if (key.parent().equals(parent.stage.table.sqlName()) && stage.session == parent.stage.session) {
                parents.add(new Parent(
                        parent, positions(stage, key.columns()), positions(parent.stage, key.parentColumns()), key));
            }
        }
    }

    boolean isWrittenByJob(TableInfo.Column column) {
        return parents.stream().anyMatch(parent -> parent.key().columns().contains(column.name()));
    }

    void found(@Nullable Object[] values, Destination.Match match) {
        if (match.count() > 0) {
            lastValues = values;
            lastId = match.id();
            lastInserted = false;
        }
    }

    void inserted(@Nullable Object[] values, @Nullable Object id) {
        lastValues = values;
        lastId = id;
        lastInserted = true;
    }

    /** Takes note of a write that is being queued. */
    void check(@Nullable Object[] values, boolean insert) {
        for (Parent parent : parents) {
            // A stage's own inserts keep their order.
            boolean inOrder = parent.references() == this && insert;
            if (!inOrder && !isSafe(parent, values)) {
                parent.references().awaited = true;
            }
        }
    }

    /** Whether the queue must be sent before this stage inserts. */
    boolean mayBeAwaited() {
        return awaited;
    }

    void sent() {
        awaited = false;
    }

    void clear() {
        awaited = false;
        lastValues = null;
    }

    private boolean isSafe(Parent parent, @Nullable Object[] values) {
        boolean known = true;
        for (int i = 0; i < parent.own().size(); i++) {
            int position = parent.own().get(i);
            Object value = position < 0 ? Destination.OMIT : values[position];
            boolean defaults = stage.table.column(parent.key().columns().get(i)).fill() != Fill.NULL;
            if (value == null || (value == Destination.OMIT && !defaults)) {
                return true;
            }
            known &= parent.references()
                    .holds(parent.key().parentColumns().get(i), parent.theirs().get(i), value);
        }
        return known;
    }

    private boolean holds(String column, int position, Object value) {
        if (lastValues == null || value == Destination.OMIT) {
            return false;
        }
        if (stage.id != null && stage.id.name().equals(column)) {
            return Values.same(lastId, value);
        }
        return position >= 0
                && (lastInserted || stage.layout.match().contains(position))
                && Values.same(lastValues[position], value);
    }

    private static List<Integer> positions(StageTable stage, List<String> columns) {
        List<String> names = stage.columns.stream().map(TableInfo.Column::name).toList();
        return columns.stream().map(names::indexOf).toList();
    }

    private record Parent(References references, List<Integer> own, List<Integer> theirs, ForeignKey key) {}
}
