package io.github.cameletl.state;

import io.github.cameletl.engine.Checkpoint;
import io.github.cameletl.engine.Counts;
import io.github.cameletl.engine.Reject;
import io.github.cameletl.engine.Status;
import io.github.cameletl.jdbc.Session;
import io.github.cameletl.jdbc.dialect.Dialect;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The runs of one project that one database has recorded, and their rejects. */
public final class History {
    private static final Pattern ID_PREFIX = Pattern.compile("[0-9a-f-]+");

    private final Home home;
    private final String project;

    History(Home home, String project) {
        this.home = home;
        this.project = project;
    }

    /** Equal for two histories that hold the same runs, and free of secrets. */
    public String place() {
        return JobState.place(home, project);
    }

    /**
     * The latest runs, newest first.
     *
     * @param job null for every job of the project
     */
    public List<Entry> latest(@Nullable String job, int limit) {
        return job == null ? select(limit, "", project) : select(limit, " AND job = ?", project, job);
    }

    /** The runs whose id starts so. */
    public List<Entry> find(String prefix, int limit) {
        String start = prefix.toLowerCase(Locale.ROOT);
        return ID_PREFIX.matcher(start).matches()
                ? select(limit, " AND run_id LIKE ?", project, start + "%")
                : List.of();
    }

    /** A run's rejected and discarded rows in their order, read a page at a time. */
    public Iterator<Reject> rejects(String runId) {
        Iterator<Reject> rejects = RejectTable.read(home.session(), runId);
        return new Iterator<>() {
            @Override
            public boolean hasNext() {
                return JobState.read(home, false, rejects::hasNext);
            }

            @Override
            public Reject next() {
                return rejects.next();
            }
        };
    }

    private List<Entry> select(int limit, String condition, Object... values) {
        String sql = RunTable.SELECT + " WHERE project = ?" + condition + " ORDER BY started_at DESC";
        List<List<@Nullable Object>> rows =
                JobState.read(home, List.of(), () -> home.session().page(limit, sql, values));
        return rows.stream().map(RunTable::checkpoint).map(this::entry).toList();
    }

    private Entry entry(Checkpoint run) {
        // The standard dialect's locks do not reach other machines.
        if (run.status() != Status.RUNNING || home.shared().is(Dialect.Product.STANDARD)) {
            return new Entry(run, false);
        }
        String sql = "SELECT run_key, run_no FROM etl_run WHERE run_id = ?";
        List<?> row = home.session().select(1, sql, run.runId()).get(0);
        String key = Stored.text(row, 0);
        long number = Stored.number(row, 1);
        home.session().commit();
        boolean free = isFree("etl-run-" + key);
        // It may have ended, and let go of its lock, since it was first read.
        RunTable runs = new RunTable(home, key);
        Checkpoint now = runs.read(number);
        boolean abandoned = free || runs.lastNumber() > number;
        home.session().commit();
        return new Entry(now, abandoned && now.status() == Status.RUNNING);
    }

    /** A runner holds its lock for as long as it lives. */
    private boolean isFree(String lock) {
        Session shared = home.shared();
        boolean free = shared.tryLock(lock);
        if (free) {
            shared.unlock(lock);
        }
        shared.commit();
        return free;
    }

    /** @param interrupted whether its process died; running the job again resumes it */
    public record Entry(Checkpoint run, boolean interrupted) {
        public String status() {
            return interrupted ? "interrupted" : run.status().toString();
        }

        public Map<String, @Nullable Object> toMap() {
            Counts counts = run.counts();
            Map<String, @Nullable Object> map = new LinkedHashMap<>();
            map.put("runId", run.runId());
            map.put("job", run.job());
            map.put("status", status());
            map.put("started", run.started().toString());
            map.put("updated", run.updated().toString());
            map.put("read", counts.read());
            map.put("written", counts.written());
            map.put("skipped", counts.skipped());
            map.put("rejected", counts.rejected());
            map.put("discarded", counts.discarded());
            map.put("error", run.error());
            map.put(
                    "stages",
                    counts.stages().stream().map(Counts.StageCounts::toMap).toList());
            return map;
        }
    }
}
