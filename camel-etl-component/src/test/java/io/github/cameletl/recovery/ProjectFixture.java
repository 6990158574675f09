package io.github.cameletl.recovery;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.cameletl.engine.RunOptions;
import io.github.cameletl.testing.Database;
import io.github.cameletl.testing.TestProject;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

/** A project for each test, with the table {@code t (id, n)}. It has no key, so that a doubled row would show. */
abstract class ProjectFixture {

    static final String COPY = "origin: {file: in.csv}\nstages: [{table: t}]\ncommitCount: 2\n";

    @TempDir
    Path tmp;

    TestProject project;

    void open(Database kind) {
        project = new TestProject(tmp, kind);
        project.db.execute("create table t (id int, n int)");
    }

    @AfterEach
    void closeProject() {
        if (project != null) {
            project.close();
        }
    }

    /** Writes {@code in.csv} with the ids from 1, of which some have an {@code n} that is no number. */
    void input(int rows, Integer... bad) {
        project.write(
                "in.csv",
                IntStream.rangeClosed(1, rows)
                        .mapToObj(id -> id + "," + (List.of(bad).contains(id) ? "x" : id))
                        .collect(Collectors.joining("\n", "id,n\n", "\n")));
    }

    String run(String yaml) {
        return run(yaml, RunOptions.DEFAULT);
    }

    String run(String yaml, RunOptions.Flag flag) {
        return run(yaml, RunOptions.DEFAULT.with(flag));
    }

    String run(String yaml, RunOptions options) {
        return TestProject.summary(project.run(yaml, options));
    }

    String ids() {
        return String.join(" ", project.rows("select id from t order by id"));
    }

    void assertEachRowOnce(int rows) {
        assertThat(project.rows("select count(*), count(distinct id), max(id) from t"))
                .containsExactly(rows + "|" + rows + "|" + rows);
    }
}
