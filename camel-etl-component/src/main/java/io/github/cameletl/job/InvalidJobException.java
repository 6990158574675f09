package io.github.cameletl.job;

import java.util.List;

/** A job that cannot run as it is written, with everything that is wrong with it. */
public final class InvalidJobException extends EtlException {

    private static final long serialVersionUID = 1L;

    public InvalidJobException(List<String> problems) {
        super(String.join("\n", problems));
    }

    public InvalidJobException(String problem) {
        super(problem);
    }
}
