package io.github.cameletl.jdbc.dialect;

import org.jspecify.annotations.Nullable;

/**
 * Whose fault a SQL error is.
 *
 * @param column the column or columns to blame, where the database names them
 * @param reason one line, the same whichever way the row was sent, with no SQL text, connection id or row dump
 */
public record Failure(Blame blame, @Nullable String column, String reason) {

    public enum Blame {
        ROW,
        TRANSIENT,
        FATAL
    }
}
