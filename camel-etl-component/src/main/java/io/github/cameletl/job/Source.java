package io.github.cameletl.job;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Where a mapping's value comes from. */
public sealed interface Source {

    record Field(String name) implements Source {}

    record Constant(@Nullable Object value) implements Source {}

    record Scripted(Script script) implements Source {}

    /** The {@code #ID} of an earlier stage. */
    record StageId(String stage) implements Source {}

    /** The new id that an xref list holds for origin field {@code key}. */
    record Xref(String list, String key) implements Source {}

    /**
     * One column of the one record that matches.
     *
     * @param match table column to origin field
     * @param cache the author's promise that the table does not change while the job runs
     */
    record Lookup(String table, String column, Map<String, String> match, String connection, boolean cache)
            implements Source {
        public Lookup {
            match = Collections.unmodifiableMap(new LinkedHashMap<>(match));
        }
    }

    /** A field of the queued record that a repeat stage is on. */
    record Queued(String field) implements Source {}

    /** The moment when the run first started. */
    record Now() implements Source {}

    /** {@code start} for the first origin row, and {@code step} more for each row after it. */
    record Counter(long start, long step) implements Source {}
}
