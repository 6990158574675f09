package io.github.cameletl.engine;

import java.util.Arrays;

/** How a run ended, or that it has not. */
public enum Status {
    RUNNING("running"),
    COMPLETE("complete"),
    COMPLETE_WITH_REJECTS("completeWithRejects"),
    /** More rows were rejected than the stop limit allows. */
    STOPPED("stopped"),
    FAILED("failed"),
    CANCELLED("cancelled");

    private final String label;

    Status(String label) {
        this.label = label;
    }

    public static Status of(String label) {
        return Arrays.stream(values())
                .filter(status -> status.label.equals(label))
                .findFirst()
                .orElseThrow();
    }

    public boolean succeeded() {
        return this == COMPLETE || this == COMPLETE_WITH_REJECTS;
    }

    @Override
    public String toString() {
        return label;
    }
}
