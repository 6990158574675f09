package io.github.cameletl.engine;

import io.github.cameletl.job.EtlException;
import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;

/** Spaces out the retries of work that fails through no fault of its own, and gives up in the end. */
final class Backoff {

    private static final long FIRST_MILLIS = 20;
    private static final long LONGEST_MILLIS = 2_000;

    private final Request request;
    private long giveUpAt;
    private long millis;

    Backoff(Request request) {
        this.request = request;
    }

    void succeeded() {
        millis = 0;
    }

    /** Waits before the next try, or throws if there is to be none. */
    void pause(TransientFailure failure) {
        Duration limit = request.job().settings().retryFor();
        if (millis == 0) {
            giveUpAt = System.nanoTime() + limit.toNanos();
        }
        if (System.nanoTime() - giveUpAt >= 0 || request.cancelled().getAsBoolean()) {
            throw new EtlException(
                    failure.getMessage() + " Retrying did not help. Run the job again to go on from its last commit.",
                    failure);
        }
        millis = Math.min(LONGEST_MILLIS, Math.max(FIRST_MILLIS, millis * 2));
        try {
            // Two runs that have deadlocked must not come back in step.
            Thread.sleep(ThreadLocalRandom.current().nextLong(millis / 2, millis + 1));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new EtlException("the run was interrupted.", failure);
        }
    }
}
