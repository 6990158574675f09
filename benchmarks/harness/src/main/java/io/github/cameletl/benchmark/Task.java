package io.github.cameletl.benchmark;

import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A piece of work, whoever does it.
 *
 * @param job Camel ETL's job file, under the jobs folder and without its extension
 * @param step the Spring Batch peer's name for the same work
 * @param setup statements that make the tables; {@link Dbms#translate} fills in their placeholders
 * @param bad the lines that the database refuses
 */
record Task(
        String job,
        String step,
        String table,
        Dataset input,
        List<String> setup,
        @Nullable Preload preload,
        Predicate<Line> bad,
        List<Check> checks,
        FileFormat format) {

    /** A task whose files are CSV. */
    Task(
            String job,
            String step,
            String table,
            Dataset input,
            List<String> setup,
            @Nullable Preload preload,
            Predicate<Line> bad,
            List<Check> checks) {
        this(job, step, table, input, setup, preload, bad, checks, FileFormat.CSV);
    }

    /** Rows that are there before the run: one for every {@code share} rows of input. */
    record Preload(String table, Dataset dataset, int share) {}

    Task withJob(String other) {
        return new Task(other, step, table, input, setup, preload, bad, checks);
    }

    Task in(FileFormat other) {
        String fixed = readsFile() ? "load/fixed" : "export/fixed";
        return new Task(other.isFixed() ? fixed : job, step, table, input, setup, preload, bad, checks, other);
    }

    boolean readsFile() {
        return job.startsWith("load/");
    }

    boolean writesFile() {
        return checks.stream().anyMatch(check -> check.query() == null);
    }
}
