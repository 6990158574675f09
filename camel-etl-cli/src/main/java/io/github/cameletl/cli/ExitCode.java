package io.github.cameletl.cli;

import io.github.cameletl.engine.Status;

/** What the process tells its caller. */
final class ExitCode {
    static final int OK = 0;
    static final int FAILED = 1;
    static final int USAGE = 2;
    static final int REJECTS = 3;

    private ExitCode() {}

    static int of(Status status) {
        return switch (status) {
            case COMPLETE -> OK;
            case COMPLETE_WITH_REJECTS -> REJECTS;
            case RUNNING, STOPPED, FAILED, CANCELLED -> FAILED;
        };
    }
}
