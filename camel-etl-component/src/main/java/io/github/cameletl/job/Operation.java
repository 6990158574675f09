package io.github.cameletl.job;

import org.jspecify.annotations.Nullable;

/**
 * A script that runs at a set point.
 *
 * @param stage limits a stage operation to the stage of that name
 * @param variable keeps the script's result for {@code @@VAR:name@@}
 */
public record Operation(
        When when,
        Script script,
        @Nullable String stage,
        @Nullable String variable) {

    /** The points, in running order. */
    public enum When {
        ONCE_PER_JOB,
        BEFORE_CONNECT,
        BEFORE_QUERY,
        AFTER_QUERY,
        BEFORE_ROW,
        BEFORE_STAGE,
        AFTER_STAGE,
        AFTER_ROW,
        ON_ROW_ERROR,
        BEFORE_DISCONNECT,
        AFTER_DISCONNECT;

        public boolean isPerRow() {
            return compareTo(BEFORE_ROW) >= 0 && compareTo(ON_ROW_ERROR) <= 0;
        }
    }
}
