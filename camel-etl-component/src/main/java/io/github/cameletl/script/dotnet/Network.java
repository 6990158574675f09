package io.github.cameletl.script.dotnet;

import java.math.BigDecimal;
import java.time.Duration;
import io.github.cameletl.job.EtlException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import io.github.cameletl.engine.RowFault;
import java.util.function.Supplier;
import java.util.concurrent.TimeUnit;

import java.util.concurrent.TimeoutException;

/** The rules for a call to a server: the run can end it at any moment, and an effect is announced before it happens. */
record Network(Host host) {

    private static final long POLL_MILLIS = 50;

    /** False if the effect must be left out. */
    boolean mayChange(String what) {
        return host.context().irreversible(what);
    }

    /**
     * Starts the work unless the run is ending, and cancels it if the wait ends early.
     *
     * @param what names the call in messages, so it holds no secret
     * @throws ExecutionException if the work failed
     * @throws TimeoutException when {@code timeout} has passed
     */
    <T> T await(String what, Duration timeout, Supplier<Future<T>> start) throws ExecutionException, TimeoutException {
        host.context().checkCancellation();
        long began = System.nanoTime();
        Future<T> work = start.get();
        host.waiting().accept(what);
        try {
            while (true) {
                try {
                    return work.get(POLL_MILLIS, TimeUnit.MILLISECONDS);
                } catch (TimeoutException e) {
                    host.context().checkCancellation();
                    if (Duration.ofNanos(System.nanoTime() - began).compareTo(timeout) > 0) {
                        throw e;
                    }
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new EtlException("The run was interrupted while it waited for " + what + ".", e);
        } finally {
            host.waiting().accept("");
            work.cancel(true);
        }
    }

    static Outage late(String what, Duration timeout, String option) {
        String seconds = BigDecimal.valueOf(timeout.toMillis(), 3).stripTrailingZeros().toPlainString();
        return new Outage(what + " did not finish in " + seconds + " s; check the server, or raise " + option);
    }

    static Outage failed(String what, Throwable failure) {
        Throwable root = failure;
        String detail = "no connection could be made";
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            root = cause;
            detail = cause.getMessage() == null ? detail : cause.getMessage();
        }
        boolean unknown = root instanceof java.net.UnknownHostException
                || root instanceof java.nio.channels.UnresolvedAddressException;
        return new Outage(what + " failed: " + (unknown ? "the host is unknown" : detail));
    }

    static RowFault tooLarge(String what, int limit) {
        return new RowFault(null, what + " gives more than " + (limit >> 20)
                + " MiB, which is the limit; ask for less at a time, or read it as a job's origin");
    }
}
