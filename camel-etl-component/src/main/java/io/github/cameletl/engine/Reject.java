package io.github.cameletl.engine;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A row that was not written.
 *
 * @param row its number in the origin, from 1
 * @param values its fields as read, as text
 * @param stage empty if no stage is to blame
 */
public record Reject(long row, long line, Outcome outcome, String stage, String error, List<@Nullable String> values) {

    public enum Outcome {
        /** The row itself is bad. */
        REJECTED,
        /** The row shared a transaction with a bad one. */
        DISCARDED
    }
}
