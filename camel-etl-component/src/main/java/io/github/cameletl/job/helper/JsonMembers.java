package io.github.cameletl.job.helper;

import static io.github.cameletl.job.helper.Effect.Kind.MEMORY;
import static io.github.cameletl.job.helper.Effect.Kind.NONE;

/** One JSON document, which stays loaded from row to row. A path is made of keys and of positions from 0. */
public interface JsonMembers {

    /** Loads an object or an array. Anything else answers false and leaves no document loaded. */
    @Effect(MEMORY)
    boolean ParseJson(String json);

    /** A plain value as its text, an object or an array as JSON, and null or a missing part as the empty text. */
    @Effect(NONE)
    String GetJSON(Object... path);

    /** 0 for what is no array. */
    @Effect(NONE)
    int JSONArrayCount(Object... path);
}
