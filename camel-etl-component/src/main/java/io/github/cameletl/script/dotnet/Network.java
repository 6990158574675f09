package io.github.cameletl.script.dotnet;

import io.github.cameletl.engine.RowFault;
import io.github.cameletl.job.EtlException;
import java.math.BigDecimal;
import java.net.UnknownHostException;
import java.nio.channels.UnresolvedAddressException;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;

/** The rules for a call to a server: the run can end it at any moment, and an effect is announced before it happens. */
record Network(Host host) {

    /** The most that one response or download may hold. */
    static final int MAX_BYTES = 64 << 20;

    /** False if the effect must be left out. */
    boolean mayChange(String what) {
        return host.context().irreversible(what);
    }

    /**
     * Cancels the work if the wait ends early. The watchdog ends it with an interrupt.
     *
     * @param what names the call in messages, so it holds no secret
     * @throws ExecutionException if the work failed
     * @throws TimeoutException when {@code timeout} has passed
     */
    <T> T await(String what, Duration timeout, Supplier<Future<T>> start) throws ExecutionException, TimeoutException {
        host.waiting().accept(what);
        Future<T> work = start.get();
        try {
            return work.get(timeout.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new EtlException("The run was interrupted while it waited for " + what + ".", e);
        } finally {
            work.cancel(true);
            host.waiting().accept("");
        }
    }

    static Outage late(String what, Duration timeout, String option) {
        String seconds =
                BigDecimal.valueOf(timeout.toMillis(), 3).stripTrailingZeros().toPlainString();
        return new Outage(what + " did not finish in " + seconds + " s; check the server, or raise " + option);
    }

    static Outage failed(String what, Throwable failure) {
        Throwable root = failure;
        String detail = "no connection could be made";
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            root = cause;
            detail = cause.getMessage() == null ? detail : cause.getMessage();
        }
        boolean unknown = root instanceof UnknownHostException || root instanceof UnresolvedAddressException;
        return new Outage(what + " failed: " + (unknown ? "the host is unknown" : detail));
    }

    static RowFault tooLarge(String what) {
        return new RowFault(
                null,
                what + " gives more than " + (MAX_BYTES >> 20)
                        + " MiB, which is the limit; ask for less at a time, or read it as a job's origin");
    }
}
