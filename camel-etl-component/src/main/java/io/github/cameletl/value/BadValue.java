package io.github.cameletl.value;

/** A value that its column cannot hold. The message gives the reason and the remedy, and does not name the column. */
public final class BadValue extends RuntimeException {

    private static final long serialVersionUID = 1L;

    public BadValue(String reason) {
        // Bad values are routine, and a stack trace would cost more than the row.
        super(reason, null, false, false);
    }
}
