package io.github.cameletl.engine;

import io.github.cameletl.job.Operation;
import io.github.cameletl.job.Operation.When;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A job's operations, by the point at which they run. */
final class Operations {

    private final Map<When, List<Operation>> byPoint = new EnumMap<>(When.class);
    private final Scope scope;

    Operations(Request request, Scope scope) {
        this.scope = scope;
        for (Operation operation : request.job().operations()) {
            When when = operation.when();
            // A replay adds a few rows to a finished load, which the job's set-up could wipe.
            boolean leftOut = (request.replay() && !when.isPerRow() && operation.variable() == null)
                    || (request.reentered() && when == When.ONCE_PER_JOB);
            if (!leftOut) {
                byPoint.computeIfAbsent(when, point -> new ArrayList<>()).add(operation);
            }
        }
    }

    boolean has(When when) {
        return byPoint.containsKey(when);
    }

    void run(When when, RowState row) {
        List<Operation> operations = byPoint.get(when);
        if (operations == null) {
            return;
        }
        for (Operation operation : operations) {
            String stage = operation.stage();
            if (!row.nextRow && row.ending == null && (stage == null || scope.stageIndex(stage) == row.stage)) {
                run(operation);
            }
        }
    }

    /** Runs the operations of a point outside the rows, until one ends the job. Returns that ending. */
    @Nullable
    Ending run(When... points) {
        scope.leave();
        for (When when : points) {
            for (Operation operation : byPoint.getOrDefault(when, List.of())) {
                run(operation);
                Ending ending = scope.takeEnding();
                if (ending != null) {
                    return ending;
                }
            }
        }
        return null;
    }

    private void run(Operation operation) {
        Object result = scope.run(operation.script());
        if (operation.variable() != null) {
            scope.setVariable(operation.variable(), result);
        }
    }
}
