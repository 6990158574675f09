package io.github.cameletl.engine;

import io.github.cameletl.engine.Checkpoint.Phase;
import io.github.cameletl.job.EtlException;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A run's state since its last commit, and the one place that commits it or goes back to it. */
final class Ledger {

    /** While no database has writes, a durable checkpoint would only save a little reading after a crash. */
    private static final long IDLE_CHECKPOINT_NANOS = TimeUnit.SECONDS.toNanos(1);

    final Overlay overlay;
    final Outbox outbox;

    Phase phase;
    Status status;

    @Nullable
    String error;

    long position;
    long hash;
    Tally tally;
    /** What a row's script has done in this run that cannot be taken back. */
    @Nullable
    String irreversible;

    private final Request request;
    private final Ports ports;
    private final Transaction transaction;
    private final Backoff backoff;
    private final List<String> stages;
    private final Map<String, String> notes = new HashMap<>();
    private Function<String, List<String>> upcomingKeys = key -> List.of();
    private Checkpoint committed;
    private long durableAt = System.nanoTime();

    Ledger(Request request, Ports ports) {
        this.request = request;
        this.ports = ports;
        transaction = ports.transaction();
        stages = request.stageNames();
        overlay = new Overlay(ports.memory(), transaction, key -> upcomingKeys.apply(key));
        outbox = new Outbox(ports);
        backoff = new Backoff(request);
        committed = fresh(0, 0, Map.of());
        phase = committed.phase();
        status = committed.status();
        tally = new Tally(stages.size());
    }

    /** A run that has done nothing yet, other than pass over the first {@code position} rows. */
    Checkpoint fresh(long position, long hash, Map<String, String> notes) {
        Instant now = Instant.now().truncatedTo(java.time.temporal.ChronoUnit.MILLIS);
        return new Checkpoint(
                UUID.randomUUID().toString(),
                request.job().name(),
                now,
                now,
                Phase.NEW,
                Status.RUNNING,
                false,
                position,
                hash,
                Counts.NONE,
                null,
                notes);
    }

    /** Drops whatever is uncommitted, and carries on from the checkpoint. */
    void adopt(Checkpoint checkpoint) {
        transaction.rollback();
        overlay.reset();
        committed = checkpoint;
        phase = checkpoint.phase();
        status = checkpoint.status();
        error = checkpoint.error();
        position = checkpoint.position();
        hash = checkpoint.hash();
        tally = Tally.of(checkpoint.counts(), stages);
        notes.clear();
        notes.putAll(checkpoint.notes());
    }

    void rollback() {
        if (request.allOrNothing()) {
            // The journal covers only the last window.
            request.cache().clear();
        }
        adopt(committed);
    }

    Checkpoint committed() {
        return committed;
    }

    String runId() {
        return committed.runId();
    }

    Instant started() {
        return committed.started();
    }

    Counts counts() {
        return tally.counts(stages);
    }

    @Nullable
    String note(String name) {
        return notes.get(name);
    }

    void note(String name, @Nullable String value) {
        transaction.put(notes, name, value);
    }

    void guessKeysWith(Function<String, List<String>> guess) {
        upcomingKeys = guess;
    }

    /** Makes the state tables, as late as possible: a job that cannot start changes nothing. */
    void install() {
        if (!request.preview()) {
            ports.runs().install();
        }
    }

    /** Commits a window, or under {@code clear: true} adds it to the run's one transaction. */
    void commitWindow(List<Reject> rejects) {
        if (request.preview()) {
            transaction.settle();
            overlay.forgetStored();
        } else if (request.allOrNothing()) {
            write(List.of());
            ports.runs().hold(rejects);
            settle();
        } else {
            write(rejects);
            store(ports.runs().dirty() || System.nanoTime() - durableAt > IDLE_CHECKPOINT_NANOS);
        }
    }

    void commit() {
        if (request.preview()) {
            committed = snapshot();
        } else {
            write(List.of());
            store(true);
        }
    }

    /** Records that the outcome has been reported. */
    void close() {
        if (!request.preview()) {
            ports.runs().commit(committed.close());
        }
    }

    /** Gets ready to do again what was not committed, or throws if that would not be safe. */
    void retry(TransientFailure failure) {
        rollback();
        if (irreversible != null || request.statefulScripts() || request.preview()) {
            throw new EtlException(
                    failure.getMessage() + " The rows were not retried, since their scripts cannot safely run twice."
                            + " Run the job again to go on from its last commit.",
                    failure);
        }
        ports.report().retries++;
        recover(failure);
    }

    private boolean recover(TransientFailure first) {
        TransientFailure failure = first;
        while (true) {
            backoff.pause(failure);
            try {
                return ports.runs().recover();
            } catch (TransientFailure e) {
                failure = e;
            }
        }
    }

    private void write(List<Reject> rejects) {
        ports.tables().endWindow();
        overlay.write();
        ports.runs().save(runId(), rejects, outbox.unsaved());
    }

    private void store(boolean durable) {
        Checkpoint next = snapshot();
        if (durable) {
            ports.outputs().sync();
            try {
                ports.runs().commit(next);
            } catch (TransientFailure e) {
                // The commit may have gone through, and only the database knows.
                if (!recover(e)) {
                    throw e;
                }
            }
            durableAt = System.nanoTime();
        }
        committed = next;
        ports.outputs().settle();
        settle();
        backoff.succeeded();
    }

    private void settle() {
        transaction.settle();
        overlay.reset();
        outbox.saved();
    }

    private Checkpoint snapshot() {
        return new Checkpoint(
                runId(),
                committed.job(),
                started(),
                Instant.now(),
                phase,
                status,
                false,
                position,
                hash,
                counts(),
                error,
                Map.copyOf(notes));
    }
}
