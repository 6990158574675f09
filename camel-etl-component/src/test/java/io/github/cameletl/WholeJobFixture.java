package io.github.cameletl;

import io.github.cameletl.engine.RunOptions;
import io.github.cameletl.testing.Database;
import io.github.cameletl.testing.TestProject;
import java.nio.file.Path;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

/** For tests that run whole jobs: a project on SQLite, or on the database that the test asks for. */
abstract class WholeJobFixture {

    @TempDir
    Path tmp;

    TestProject project;

    void open(String... sql) {
        open(Database.SQLITE, sql);
    }

    void open(Database kind, String... sql) {
        project = new TestProject(tmp, kind);
        project.db.execute(sql);
    }

    @AfterEach
    void close() {
        if (project != null) {
            project.close();
        }
    }

    /** Writes {@code in.csv}, with a line for each number from 1. */
    void input(String header, int rows, IntFunction<String> line) {
        project.write(
                "in.csv",
                IntStream.rangeClosed(1, rows).mapToObj(line).collect(Collectors.joining("\n", header + "\n", "\n")));
    }

    /** Runs a job that reads {@code in.csv}, from its first row, and returns its summary. */
    String load(String rest) {
        return run("origin: {file: in.csv}\n" + rest);
    }

    String run(String yaml) {
        return TestProject.summary(project.run(yaml, RunOptions.DEFAULT.with(RunOptions.Flag.RESTART)));
    }

    /** A query's rows on one line. */
    String rows(String sql) {
        return String.join(" ", project.rows(sql));
    }
}
