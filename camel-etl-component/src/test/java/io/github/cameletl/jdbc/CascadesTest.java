package io.github.cameletl.jdbc;

import static io.github.cameletl.testing.TestProject.summary;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.cameletl.testing.Database;
import io.github.cameletl.testing.TestProject;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class CascadesTest {

    @TempDir
    Path tmp;

    @ParameterizedTest
    @EnumSource(Database.class)
    void clearingNeverReachesATableThatTheJobDoesNotClear(Database kind) {
        try (TestProject project = new TestProject(tmp, kind)) {
            project.db.execute(
                    "create table p (id int primary key)",
                    "create table c (id int, foreign key (id) references p (id) on delete cascade)",
                    "insert into p values (1)",
                    "insert into c values (1)");
            project.write("in.csv", "id\n2\n");

            assertThat(summary(project.run("origin: {file: in.csv}\nstages: [{table: p, clear: first}]")))
                    .startsWith("failed 0=")
                    .containsIgnoringCase("would also delete or change rows of \"c\"");
            assertThat(project.rows("select id from c")).containsExactly("1");

            project.run("origin: {file: in.csv}\nstages: [{table: p, clear: first}, {table: c, clear: first}]");
            assertThat(project.rows("select id from c")).containsExactly("2");
        }
    }
}
