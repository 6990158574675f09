package io.github.cameletl.state;

import io.github.cameletl.engine.Checkpoint;
import io.github.cameletl.engine.MemoryStore;
import io.github.cameletl.engine.Reject;
import io.github.cameletl.engine.Report;
import io.github.cameletl.engine.RunStore;
import io.github.cameletl.engine.TransientFailure;
import io.github.cameletl.jdbc.Session;
import io.github.cameletl.jdbc.Sessions;
import io.github.cameletl.job.EtlException;
import io.github.cameletl.job.Job;
import io.github.cameletl.job.Stage;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.UUID;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Records a job's runs in the state tables, and commits a run's databases in the order that loses nothing. */
public final class JdbcRunStore implements RunStore, AutoCloseable {

    /** How long a server may take to notice that the lock's holder was killed. */
    private static final Duration DYING = Duration.ofSeconds(3);

    private static final Duration QUEUEING = Duration.ofMinutes(5);

    private final Job job;
    private final Sessions sessions;
    private final Homes homes;
    private final Home home;
    private final Report report;
    private final String lock;
    private final boolean queues;
    private final RunTable runs;
    private final OutboxTable letters;
    private final RelayedMemory memory;
    private final HeldRejects held = new HeldRejects();
    private final String owner = UUID.randomUUID().toString();

    /** The latest row of this key, as this runner last saw it committed. */
    private Version stored = new Version(0, "", "");
    /** What a commit whose outcome is unknown would have made it. */
    private @Nullable Version pending;
    /** Whether another database has committed rows that the checkpoint does not yet cover. */
    private boolean ahead;

    private long commits;

    /**
     * @param key the same for each attempt at one job on one origin
     * @param queues whether to wait for another runner of that key to end, as two equal messages do
     */
    public JdbcRunStore(Job job, Sessions sessions, Homes homes, Report report, String key, boolean queues) {
        this.job = job;
        this.sessions = sessions;
        this.homes = homes;
        this.report = report;
        this.queues = queues;
        home = homes.runs();
        lock = "etl-run-" + key;
        runs = new RunTable(home, key);
        letters = new OutboxTable(home, Digests.sha256("mail " + job.project().name() + " " + job.name()));
        memory = new RelayedMemory(homes, job.project().name(), key);
    }

    public MemoryStore memory() {
        return memory;
    }

    @Override
    public @Nullable Checkpoint claim() {
        boolean waited = !home.shared().tryLock(lock);
        boolean locked = !waited || Homes.awaitLock(home.shared(), lock, queues ? QUEUEING : DYING);
        home.shared().commit();
        long number = locked && home.installed() ? runs.lastNumber() : 0;
        // A holder that has closed its run was not dying but running.
        if (!locked || (waited && !queues && number > 0 && runs.read(number).closed())) {
            throw new EtlException("it is already running on this origin, so this second start was refused.");
        }
        // On SQLite, a transaction that has read cannot wait to become a writer.
        sessions.all().forEach(Session::commit);
        if (number == 0) {
            return null;
        }
        runs.fence(number, owner);
        Checkpoint last = runs.read(number);
        home.session().commit();
        stored = new Version(number, last.runId(), owner);
        memory.catchUp();
        return last;
    }

    @Override
    public void install() {
        home.install();
        if (Homes.usesMemory(job)) {
            homes.memory().install();
        }
        for (Stage stage : job.stages()) {
            if (stage.target() instanceof Stage.Table table && sessions.named(table.connection()) != home.shared()) {
                report.atLeastOnce(
                        "stage \"" + stage.name() + "\" writes to another database than the one that records the run.");
            }
        }
    }

    @Override
    public boolean installed() {
        return home.isKnownInstalled();
    }

    @Override
    public void save(String runId, List<Reject> rejects, List<Posted> posted) {
        RejectTable.insert(home.session(), runId, rejects);
        posted.forEach(letter -> letters.add(letter.id(), Envelopes.of(letter.letter())));
    }

    @Override
    public void hold(List<Reject> rejects) {
        held.add(rejects);
    }

    @Override
    public void dropHeld() {
        held.clear();
    }

    @Override
    public boolean dirty() {
        return sessions.all().stream().anyMatch(Session::dirty);
    }

    @Override
    public void commit(Checkpoint checkpoint) {
        held.forEachPage(rejects -> RejectTable.insert(home.session(), checkpoint.runId(), rejects));
        boolean known = checkpoint.runId().equals(stored.runId());
        Version next = new Version(stored.number() + (known ? 0 : 1), checkpoint.runId(), owner + "." + ++commits);
        boolean ours = known
                ? runs.update(next.number(), checkpoint, stored.token(), next.token())
                : runs.insert(next.number(), job.project().name(), checkpoint, next.token());
        if (!ours) {
            throw takenOver();
        }
        commitOthers();
        pending = next;
        home.session().commit();
        memory.follow();
        landed(next);
    }

    @Override
    public boolean recover() {
        sessions.all().forEach(Session::rollback);
        Version hoped = pending;
        boolean landed = false;
        if (home.isKnownInstalled()) {
            landed = hoped != null && hoped.token().equals(runs.settledToken(hoped.number()));
            Version mine = landed && hoped != null ? hoped : stored;
            boolean intact = runs.lastNumber() == mine.number()
                    && (mine.number() == 0 || mine.token().equals(runs.settledToken(mine.number())));
            home.session().commit();
            if (!intact) {
                throw takenOver();
            }
        }
        if (!home.shared().tryLock(lock)) {
            throw new TransientFailure("the database still holds the lock of a connection that was lost.", null);
        }
        if (ahead && !landed) {
            throw new EtlException(
                    "a connection was lost after another database had committed the window, so it was not"
                            + " retried. Running the job again may write that window there twice.");
        }
        memory.catchUp();
        landed(landed && hoped != null ? hoped : stored);
        return landed;
    }

    @Override
    public Iterator<Reject> rejects(String runId) {
        return RejectTable.read(home.session(), runId);
    }

    @Override
    public int drain(Predicate<Posted> take) {
        return job.mail() == null ? 0 : letters.drain((id, json) -> take.test(new Posted(id, Envelopes.letter(json))));
    }

    @Override
    public void close() {
        held.clear();
    }

    /** Rows in other databases go first: a crash in between then repeats them, where the other order would lose them. */
    private void commitOthers() {
        for (Session session : sessions.all()) {
            boolean follows = session == homes.memory().session() && !session.hasChangedData();
            if (session != home.session() && !follows) {
                if (session.hasChangedData()) {
                    ahead = true;
                    report.atLeastOnce(
                            "connection \"" + session.connector().name() + "\" commits apart from the run's record.");
                }
                session.commit();
            }
        }
    }

    private void landed(Version version) {
        if (!version.equals(stored)) {
            held.clear();
        }
        stored = version;
        pending = null;
        ahead = false;
    }

    private static EtlException takenOver() {
        return new EtlException(
                "another runner has taken this run over, so this one has stopped and written nothing more.");
    }

    private record Version(long number, String runId, String token) {}
}
