package io.github.cameletl.engine;

import io.github.cameletl.job.EtlException;
import io.github.cameletl.job.Operation.When;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Takes one row through its operations and stages. The careful and the fast path both run rows through here. */
final class Interpreter {

    private static final int MAX_JUMPS = 10_000;

    private final List<StageRunner> stages;
    private final Scope scope;
    private final Operations operations;
    private final @Nullable Tracking tracking;
    private final int vanishedStage;

    Interpreter(
            Request request,
            List<StageRunner> stages,
            Scope scope,
            Operations operations,
            @Nullable Tracking tracking) {
        this.stages = stages;
        this.scope = scope;
        this.operations = operations;
        this.tracking = tracking;
        vanishedStage = request.vanishedStage();
    }

    /** @throws RowFault if the row is bad; the caller takes back what it did */
    void run(RowState row) {
        String fault = row.entry.row().fault();
        if (fault != null) {
            throw new RowFault(null, fault);
        }
        scope.enter(row);
        if (tracking != null && row.window.vanished) {
            runStage(row, vanishedStage);
            tracking.forget(row);
            row.finished = true;
        } else if (tracking != null && tracking.passOver(row)) {
            row.finished = true;
        } else {
            operations.run(When.BEFORE_ROW, row);
            runStages(row, 0);
            row.finished = row.ending == null;
            if (!row.redirected()) {
                operations.run(When.AFTER_ROW, row);
                if (row.jump != RowState.NONE && row.ending == null) {
                    runStages(row, stages.size());
                    row.finished = row.ending == null;
                }
            }
            if (tracking != null && row.finished) {
                tracking.remember(row);
            }
        }
    }

    /** Runs the error operations of a row that has been rolled back. */
    void onError(BadRow bad) {
        RowState row = bad.row;
        row.error = bad.reason();
        row.errorRounds++;
        row.jump = RowState.NONE;
        row.nextRow = false;
        row.ending = null;
        scope.enter(row);
        operations.run(When.ON_ROW_ERROR, row);
    }

    /** Runs the stages in order from {@code next}, until a script takes over with {@code GotoStage}. */
    private void runStages(RowState row, int next) {
        int jumps = 0;
        while (!row.nextRow && row.ending == null) {
            if (row.jump != RowState.NONE) {
                int stage = row.jump;
                row.jump = RowState.NONE;
                if (++jumps > MAX_JUMPS) {
                    throw new EtlException("GotoStage was called " + MAX_JUMPS + " times for one row, last for \""
                            + stages.get(stage).plan.stage.name() + "\". Give the loop a way out.");
                }
                runStage(row, stage);
            } else if (jumps > 0 || next >= stages.size()) {
                return;
            } else if (next++ != vanishedStage) {
                runStage(row, next - 1);
            }
        }
    }

    private void runStage(RowState row, int index) {
        StageRunner stage = stages.get(index);
        String dataset = stage.plan.stage.repeat();
        row.stage = index;
        if (dataset == null) {
            runOnce(row, stage);
        } else {
            List<Map<String, @Nullable Object>> records = List.copyOf(scope.dataset(dataset));
            if (records.isEmpty()) {
                row.record(index, StageAction.SKIP, null, null);
            }
            // A jump waits for the last record, so that none is silently left out.
            int jump = RowState.NONE;
            for (int i = 0; i < records.size() && !row.redirected(); i++) {
                row.queued = records.get(i);
                runOnce(row, stage);
                jump = row.jump == RowState.NONE ? jump : row.jump;
                row.jump = RowState.NONE;
            }
            row.jump = jump;
            row.queued = null;
        }
        row.stage = RowState.NONE;
    }

    private void runOnce(RowState row, StageRunner stage) {
        operations.run(When.BEFORE_STAGE, row);
        if (!row.redirected()) {
            stage.run(row);
            if (!row.redirected()) {
                operations.run(When.AFTER_STAGE, row);
            }
        }
    }
}
