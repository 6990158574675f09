package io.github.cameletl.job.helper;

import static io.github.cameletl.job.helper.Effect.Kind.MEMORY;
import static io.github.cameletl.job.helper.Effect.Kind.NONE;

import org.jspecify.annotations.Nullable;

/** The current row's datasets, which queue stages fill and repeat stages walk. The default one has the empty name. */
public interface QueueMembers {

    /** A field of the record that a repeat stage is on. */
    @Effect(NONE)
    @Nullable
    Object Queued(String field);

    @Effect(NONE)
    default String GetQueuedJSON() {
        return GetQueuedJSON("");
    }

    @Effect(NONE)
    String GetQueuedJSON(String dataset);

    @Effect(NONE)
    default String GetQueuedXML() {
        return GetQueuedXML("");
    }

    @Effect(NONE)
    String GetQueuedXML(String dataset);

    @Effect(NONE)
    default DataTable GetQueuedDT() {
        return GetQueuedDT("");
    }

    @Effect(NONE)
    DataTable GetQueuedDT(String dataset);

    @Effect(MEMORY)
    default void SetQueuedJSON(String json) {
        SetQueuedJSON(json, "");
    }

    /** Takes an array of objects. Blank text and null are an empty one. */
    @Effect(MEMORY)
    void SetQueuedJSON(String json, String dataset);

    @Effect(MEMORY)
    default void SetQueuedDT(DataTable table) {
        SetQueuedDT(table, "");
    }

    @Effect(MEMORY)
    void SetQueuedDT(DataTable table, String dataset);
}
