package io.github.cameletl.job.helper;

import static io.github.cameletl.job.helper.Effect.Kind.MEMORY;
import static io.github.cameletl.job.helper.Effect.Kind.NONE;
import static io.github.cameletl.job.helper.Effect.Kind.TRANSACTIONAL;

/** Where the run is. In JavaScript these are properties, not methods. */
public interface RunProperties {

    @Effect(NONE)
    String ProjectName();

    @Effect(NONE)
    String JobName();

    /** Empty outside a stage. */
    @Effect(NONE)
    String CurrentStageName();

    /** Costs one more pass over the origin when it is first asked. */
    @Effect(NONE)
    String TotalRows();

    /** From 1. */
    @Effect(NONE)
    String CurrentRow();

    @Effect(NONE)
    boolean PreviewMode();

    /** Why the row failed; empty outside {@code onRowError}. */
    @Effect(NONE)
    String ErrorMessage();

    @Effect(TRANSACTIONAL)
    String ReturnValue();

    @Effect(TRANSACTIONAL)
    void ReturnValue(String value);

    @Effect(MEMORY)
    boolean SuppressError();

    @Effect(MEMORY)
    void SuppressError(boolean suppress);
}
