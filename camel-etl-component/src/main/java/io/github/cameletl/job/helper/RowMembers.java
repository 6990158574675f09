package io.github.cameletl.job.helper;

import static io.github.cameletl.job.helper.Effect.Kind.DEFERRED;
import static io.github.cameletl.job.helper.Effect.Kind.MEMORY;
import static io.github.cameletl.job.helper.Effect.Kind.NONE;

import org.jspecify.annotations.Nullable;

/** The current row, and where it goes next. A jump or an end takes effect when the script returns. */
public interface RowMembers {

    /** A field as text; empty for null. */
    @Effect(NONE)
    String Origin(String field);

    /** A field in the type that the origin gives it. */
    @Effect(NONE)
    @Nullable
    Object OriginData(String field);

    /** {@code #ID}, {@code #Action} or a mapped column of a stage, counted from 0; empty if there is none. */
    @Effect(NONE)
    String GetStageValue(int stage, String name);

    @Effect(NONE)
    default String GetStageVariable(int stage, String name) {
        return GetStageValue(stage, name);
    }

    @Effect(MEMORY)
    void GotoStage(String name);

    @Effect(MEMORY)
    void GotoNextRow();

    @Effect(DEFERRED)
    void GotoJob(String name);

    @Effect(MEMORY)
    default void EndJob(String reason) {
        EndJob(reason, true);
    }

    @Effect(MEMORY)
    void EndJob(String reason, boolean treatAsFailure);
}
