package io.github.cameletl.engine;

import io.github.cameletl.engine.Checkpoint.Phase;
import io.github.cameletl.job.ErrorPolicy;
import io.github.cameletl.job.EtlException;
import io.github.cameletl.job.Format;
import io.github.cameletl.job.InvalidJobException;
import io.github.cameletl.job.Operation.When;
import io.github.cameletl.job.Settings.Logging;
import io.github.cameletl.job.Stage;
import io.github.cameletl.value.BadValue;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One run of one job, from taking the right to run to recording its outcome. One thread drives it. Whenever that
 * thread dies, the last checkpoint says all that a later run needs to finish the work.
 */
public final class Run implements AutoCloseable {

    private static final Logger LOG = LoggerFactory.getLogger(Run.class);

    private final Request request;
    private final Ports ports;
    private final Ledger ledger;
    private final RunLog log;
    private final Parts parts;
    private final long startNanos = System.nanoTime();

    private boolean claimed;
    private boolean resumed;
    private boolean started;
    /** Whether the store holds the outcome that {@link #execute} returned. */
    private boolean recorded;

    public Run(Request request, Ports ports) {
        this.request = request;
        this.ports = ports;
        ledger = new Ledger(request, ports);
        log = new RunLog(request);
        Scope scope = new Scope(request, ports, ledger, log, this::interruption);
        parts = new Parts(request, ports, ledger, scope, log, new Operations(request, scope), new ArrayList<>());
    }

    /** @throws InvalidJobException if the job is wrong as it is written; any other failure is in the result */
    public RunResult execute() {
        RunResult result;
        try {
            result = attempt();
        } catch (InvalidJobException e) {
            ledger.rollback();
            throw e;
        } catch (InterruptedException e) {
            result = giveUp(new Ending(Status.CANCELLED, request.about(" was interrupted.")));
            Thread.currentThread().interrupt();
        } catch (RuntimeException e) {
            ports.report().failedWith(e);
            result = giveUp(new Ending(parts.scope().failureStatus(), describe(e)));
        }
        RunResult outcome = result;
        log.info(Logging.LOW, outcome::toString);
        return outcome;
    }

    /** The job that is to run after this one. */
    public @Nullable String nextJob() {
        String chosen = ledger.note(Note.NEXT_JOB);
        return chosen != null ? chosen : request.job().next();
    }

    /**
     * Records that the outcome has been reported. Until then, running the job again reports this outcome and does not
     * load again.
     */
    public void acknowledge() {
        if (recorded) {
            quietly("record that the run has ended", ledger::close);
        }
    }

    @Override
    public void close() {
        parts.scope().close();
    }

    private RunResult attempt() throws InterruptedException {
        parts.scope().compile();
        Checkpoint last = request.preview() ? null : ports.runs().claim();
        if (last != null
                && !last.phase().before(Phase.LOADED)
                && !(last.closed() && last.status().succeeded())) {
            // It was killed between its last commit and putting its files in place.
            ledger.adopt(last);
            publish();
        }
        Start start = new Start(request, ledger, ports.origins().stamp());
        Start.Kind kind = start.after(last);
        claimed = true;
        resumed = kind != Start.Kind.FRESH && kind != Start.Kind.CONTINUED;
        if (kind == Start.Kind.STILL_STOPPED) {
            return result(
                    Status.STOPPED,
                    ledger.error + " Use --resume to go on after the rows that it decided,"
                            + " or --restart to load from the first row.");
        }
        if (kind == Start.Kind.DONE) {
            ports.report().warn("This run had already finished, so nothing was loaded again.");
            recorded = true;
            return ledger.committed().closed() ? result(ledger.status, null) : conclude();
        }
        while (true) {
            try {
                return finish(ledger.phase.before(Phase.LOADED) ? pass() : null);
            } catch (TransientFailure e) {
                ports.runs().dropHeld();
                ledger.retry(e);
            } catch (Pass.OriginChanged e) {
                if (!start.isHarmlessToRepeat() && ledger.counts().read() > 0) {
                    throw e;
                }
                start.fresh(ledger.committed());
                resumed = false;
            }
        }
    }

    private @Nullable Ending pass() throws InterruptedException {
        return new Pass(parts, this::interruption, this::start, started).run();
    }

    private void start() {
        if (!started && !request.preview()) {
            started = true;
            log.info(
                    Logging.LOW,
                    () -> request.about(resumed ? " resumes after row " + ledger.position : " starts") + " (run "
                            + ledger.runId() + ")");
            ports.events().accept(new RunEvent.Started(request.job().name(), ledger.runId(), resumed));
        }
    }

    private @Nullable Ending interruption() {
        Duration timeout = request.job().settings().timeout();
        if (timeout != null && System.nanoTime() - startNanos > timeout.toNanos()) {
            return new Ending(Status.FAILED, "it ran past its \"timeout\" of " + timeout.toSeconds() + " s.");
        }
        return request.cancelled().getAsBoolean()
                ? new Ending(Status.CANCELLED, "it was cancelled. Run it again to go on from its last commit.")
                : null;
    }

    private RunResult finish(@Nullable Ending early) {
        Ending ending = early;
        if (ending != null && ending.status().succeeded()) {
            ledger.note(Note.ENDING, ending.toNote());
        } else if (ending == null && ledger.phase.before(Phase.LOADED)) {
            ending = parts.operations().run(When.BEFORE_DISCONNECT);
        }
        if (ending == null || ending.status().succeeded()) {
            Ending late = afterDisconnect();
            ending = late == null ? ending : late;
        }
        if (ending != null && !ending.status().succeeded()) {
            return giveUp(ending);
        }
        if (ending != null) {
            String reason = ending.reason();
            log.info(Logging.NONE, () -> locate(reason));
        }
        if (request.options().wholeOrigin() && ledger.note(Note.ENDING) == null) {
            Increment.move(request, ledger, ports.report());
        }
        boolean clean = ledger.tally.rejected == 0 && ledger.note(Note.VANISHED_KEPT) == null;
        ledger.status = clean ? Status.COMPLETE : Status.COMPLETE_WITH_REJECTS;
        ledger.phase = Phase.FINISHED;
        ledger.commit();
        publish();
        recorded = true;
        return conclude();
    }

    private @Nullable Ending afterDisconnect() {
        ledger.install();
        boolean hasFiles =
                !request.files().isEmpty() || (request.job().onError().rejectFile() != null && !request.allOrNothing());
        if (hasFiles && parts.operations().has(When.AFTER_DISCONNECT) && ledger.phase.before(Phase.LOADED)) {
            // These operations may zip or mail the run's files.
            ledger.phase = Phase.LOADED;
            ledger.commit();
            publish();
        }
        return parts.operations().run(When.AFTER_DISCONNECT);
    }

    private void publish() {
        if (request.preview()) {
            return;
        }
        for (Stage.File file : request.files()) {
            String length = ledger.note(Note.FILE_LENGTH + file.path());
            if (length != null) {
                List<String> columns = Note.texts(ledger.note(Note.FILE_COLUMNS + file.path()));
                ports.outputs().publish(file, columns, Long.parseLong(length));
            }
        }
        exportRejects();
    }

    private void exportRejects() {
        String path = request.job().onError().rejectFile();
        Checkpoint run = ledger.committed();
        if (path != null && !run.fields().isEmpty()) {
            Format format = request.job().origin().format().resolve(request.parameters()::resolve);
            String delimiter = ledger.note(Note.DELIMITER);
            ports.outputs()
                    .writeRejects(
                            request.parameters().resolve(path),
                            run.fields(),
                            run.counts().rejected() == 0
                                    ? Collections.emptyIterator()
                                    : ports.runs().rejects(run.runId()),
                            delimiter == null ? format : format.orDelimiter(delimiter));
        }
    }

    /** Ends a run that did not succeed, keeping what it committed. */
    private RunResult giveUp(Ending ending) {
        String error = locate(ending.reason());
        Tally reached = ledger.tally;
        String fields = ledger.note(Note.FIELDS);
        String returned = ledger.note(Note.RETURN_VALUE);
        ledger.rollback();
        if (request.allOrNothing() && ledger.phase.before(Phase.LOADED)) {
            reached.discardAll();
            ledger.tally = reached;
            ledger.note(Note.FIELDS, fields);
        }
        if (claimed && ledger.phase != Phase.FINISHED && ports.runs().installed() && !request.preview()) {
            ledger.status = ending.status();
            ledger.error = error;
            ledger.note(Note.RETURN_VALUE, returned);
            recorded = quietly("record how the run ended", ledger::commit);
            if (recorded && ledger.tally.rejected > 0) {
                quietly("write the reject file", this::exportRejects);
            }
        }
        if (claimed && ledger.position == 0 && ledger.phase.before(Phase.LOADED) && !request.remembersRows()) {
            quietly("remove unfinished files", ports.outputs()::discard);
        }
        ledger.status = ending.status();
        ledger.error = error;
        return conclude();
    }

    /** Tells whoever is waiting for this run. */
    private RunResult conclude() {
        ErrorPolicy policy = request.job().onError();
        boolean broken = ledger.status == Status.FAILED || ledger.status == Status.STOPPED;
        if (recorded && !request.preview()) {
            quietly("send its mail", () -> ledger.outbox.deliver(true));
        }
        if (broken && policy.mailTo() != null && !request.preview()) {
            quietly("send the failure mail", () -> mailFailure(Objects.requireNonNull(policy.mailTo())));
        }
        if (recorded && request.allOrNothing() && ledger.tally.rejected > 0) {
            quietly("announce its rejects", this::announceRejects);
        }
        RunResult result = result(ledger.status, ledger.error);
        // On SQLite even a read would keep out a job that the event or the chain starts.
        ports.transaction().rollback();
        if (policy.event() != null && (broken || result.rejected() > 0) && !request.preview()) {
            String id = request.parameters().resolve(policy.event());
            ports.events().accept(new RunEvent.Custom(request.job().name(), id, result));
        }
        return result;
    }

    private void announceRejects() {
        List<String> fields = ledger.committed().fields();
        ports.runs()
                .rejects(ledger.runId())
                .forEachRemaining(reject -> ports.events()
                        .accept(new RunEvent.Rejected(request.job().name(), ledger.runId(), fields, reject)));
    }

    private void mailFailure(String recipients) {
        List<String> to = Arrays.stream(request.parameters().resolve(recipients).split("[;,]"))
                .map(String::strip)
                .filter(address -> !address.isEmpty())
                .toList();
        RunResult result = result(ledger.status, ledger.error);
        String body = ledger.error + "\n\n" + result + "\nRun " + ledger.runId() + "\n";
        Letter letter = new Letter(
                to, List.of(), List.of(), null, null, request.about(" " + ledger.status), body, false, Map.of());
        String refusal = ledger.outbox.sendNow(letter, UUID.randomUUID().toString());
        if (!refusal.isEmpty()) {
            throw new EtlException(refusal);
        }
    }

    private RunResult result(Status status, @Nullable String error) {
        Report report = ports.report();
        return new RunResult(
                ledger.runId(),
                request.job().name(),
                status,
                ledger.counts(),
                ledger.note(Note.RETURN_VALUE),
                error,
                resumed,
                report.exactlyOnce(),
                report.unusedFields,
                report.warnings(),
                report.performance(),
                List.copyOf(parts.traces()),
                List.of());
    }

    /** Does what can fail without changing the outcome. Returns whether it worked. */
    private boolean quietly(String what, Runnable work) {
        try {
            work.run();
            return true;
        } catch (RuntimeException e) {
            ports.report().warn("Could not " + what + ": " + e.getMessage());
            return false;
        }
    }

    private String describe(RuntimeException failure) {
        if (failure instanceof EtlException || failure instanceof RowFault || failure instanceof BadValue) {
            return String.valueOf(failure.getMessage());
        }
        LOG.error("{}", request.about(" met an unexpected failure"), failure);
        return failure.toString();
    }

    private String locate(String message) {
        return message.startsWith(request.about("")) ? message : request.about(": " + message);
    }

    /** What lasts for the whole run. */
    record Parts(
            Request request,
            Ports ports,
            Ledger ledger,
            Scope scope,
            RunLog log,
            Operations operations,
            List<RowTrace> traces) {}
}
