package io.github.cameletl;

import io.github.cameletl.engine.RunResult;
import io.github.cameletl.job.EtlException;

/** Fails the exchange of a run that stopped, failed or was cancelled. */
public final class RunFailedException extends EtlException {

    private static final long serialVersionUID = 1L;

    private final transient RunResult result;

    RunFailedException(RunResult result) {
        super(String.valueOf(result.error()));
        this.result = result;
    }

    public RunResult getResult() {
        return result;
    }
}
