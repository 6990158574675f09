package io.github.cameletl.http;

import io.github.cameletl.job.EtlException;
import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * How long to bear with a service that is out of reach.
 *
 * @param cancelled asked while waiting
 */
public record Patience(Duration limit, BooleanSupplier cancelled) {

    private static final long FIRST_MILLIS = 100;
    private static final long LONGEST_MILLIS = 10_000;
    private static final long NAP_MILLIS = 50;

    /** Repeats a call for as long as it meets an {@link Outage}, with growing pauses. */
    public <T> T bear(Supplier<T> call) {
        long start = System.nanoTime();
        for (long millis = FIRST_MILLIS; ; millis = Math.min(LONGEST_MILLIS, millis * 2)) {
            try {
                return call.get();
            } catch (Outage outage) {
                Duration left = limit.minusNanos(System.nanoTime() - start);
                if (left.compareTo(outage.retryAfter()) <= 0) {
                    String asked = outage.retryAfter().isZero()
                            ? ""
                            : " It asks for a pause of " + outage.retryAfter().toSeconds() + " s.";
                    throw new EtlException(
                            outage.getMessage() + asked + " The job's \"retryFor\" of " + limit.toSeconds()
                                    + " s allows no further try. Run it again later.",
                            outage);
                }
                long pause =
                        Math.min(left.toMillis(), ThreadLocalRandom.current().nextLong(millis / 2, millis));
                sleep(Math.max(pause, outage.retryAfter().toMillis()), outage);
            }
        }
    }

    /** Throws if the caller has lost interest. */
    void check(@Nullable Outage outage) {
        if (cancelled.getAsBoolean() || Thread.currentThread().isInterrupted()) {
            throw new EtlException("it was cancelled while it waited for a service. Run it again to go on.", outage);
        }
    }

    private void sleep(long millis, Outage outage) {
        for (long left = millis; left > 0; left -= NAP_MILLIS) {
            try {
                Thread.sleep(Math.min(left, NAP_MILLIS));
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
            check(outage);
        }
    }
}
