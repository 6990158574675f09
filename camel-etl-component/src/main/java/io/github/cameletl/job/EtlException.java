package io.github.cameletl.job;

import org.jspecify.annotations.Nullable;

/** A failure that the user can mend. Its message says where, what and what to do, and holds no secret. */
public class EtlException extends RuntimeException {

    private static final long serialVersionUID = 1L;

    public EtlException(String message) {
        super(message);
    }

    public EtlException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
