package io.github.cameletl.jdbc;

import io.github.cameletl.jdbc.dialect.TableInfo;
import io.github.cameletl.job.Stage.Action;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * When writes may be queued and regrouped. A batch that wrongly fails only costs time; these rules exist to prevent one
 * that succeeds where row by row would have failed.
 */
final class BatchRules {

    private BatchRules() {}

    /** Why each write of these stages must be sent at once, and what to do about it; null if they may wait. */
    static @Nullable String obstacle(List<QueuedTable> tables) {
        for (QueuedTable table : tables) {
            String reason = obstacle(table, tables.stream().map(t -> t.stage).toList());
            if (reason != null) {
                return "Stage \"" + table.stage.stageName() + "\" writes one row at a time: " + reason;
            }
        }
        return null;
    }

    /** Whether a row's insert can depend on the ones before it being there, and the ones after it not. */
    static boolean insertsNeedOrder(StageTable stage) {
        return stage.table.hazard() != null || refersTo(stage, stage, null);
    }

    /** One row may take a unique value only after another has given it up. */
    static boolean updatesNeedOrder(StageTable stage) {
        return insertsNeedOrder(stage)
                || stage.table.otherUniqueness()
                || stage.updatedColumns().stream()
                        .anyMatch(c -> stage.table.uniqueKeys().stream().anyMatch(key -> key.contains(c.name())));
    }

    private static @Nullable String obstacle(QueuedTable queued, List<StageTable> stages) {
        StageTable stage = queued.stage;
        String table = "table " + stage.table.name();
        boolean inserts = stage.action() == Action.INSERT;
        boolean alone = stages.size() == 1;
        if (stage.table.hazard() != null && !(alone && inserts && stage.id == null)) {
            return table + " must see each write in its turn, as " + stage.table.hazard()
                    + ". Disable that for the load if you can.";
        }
        if (queued.direct.checksReferences()) {
            return table + " has a deferred foreign key, which is checked after each row. Make it immediate.";
        }
        if (inserts) {
            return null;
        }
        if (stages.stream().anyMatch(other -> other != stage && sameTable(other, stage))) {
            return "it finds records in " + table + ", which another stage writes too. Split the job in two.";
        }
        if (!stage.key.unique && !stage.key.exact) {
            return "only the database can compare its match columns. Add a unique index on them.";
        }
        if (stage.action() == Action.DELETE && (!alone || refersTo(stage, stage, null))) {
            return "a delete can change what later writes meet. Move it to a job of its own.";
        }
        for (TableInfo.Column column : stage.updatedColumns()) {
            if (column.equals(stage.id) || stages.stream().anyMatch(other -> refersTo(other, stage, column.name()))) {
                return "it updates " + column.name()
                        + ", which records are known by. Mark that mapping \"insertOnly\".";
            }
        }
        return null;
    }

    static boolean sameTable(StageTable a, StageTable b) {
        return a.session == b.session && a.table.sqlName().equals(b.table.sqlName());
    }

    private static boolean refersTo(StageTable child, StageTable parent, @Nullable String column) {
        return child.session == parent.session
                && child.table.foreignKeys().stream()
                        .anyMatch(key -> key.parent().equals(parent.table.sqlName())
                                && (column == null || key.parentColumns().contains(column)));
    }
}
