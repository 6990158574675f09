package io.github.cameletl.engine;

import static io.github.cameletl.testing.TestProject.summary;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.cameletl.job.Job;
import io.github.cameletl.job.Operation;
import io.github.cameletl.testing.Database;
import io.github.cameletl.testing.TestProject;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Inputs on which a careless batch would succeed, where row by row something fails or goes another way. */
class RegroupingTest {

    @TempDir
    Path tmp;

    private TestProject project;

    @AfterEach
    void close() {
        if (project != null) {
            project.close();
        }
    }

    @ParameterizedTest
    @EnumSource(Database.class)
    void aLaterRowsParentDoesNotRescueAChild(Database kind) {
        open(
                kind,
                "create table p (id int primary key)",
                "create table c (id int, p int, foreign key (p) references p (id))");

        RunResult result = run("stages: [{table: p, map: {id: id}}, {table: c}]", "id,p", "1,1", "2,3", "3,1", "4,4");

        assertThat(summary(result)).isEqualTo("completeWithRejects 4=3+0+1+0");
        assertThat(project.rows("select id from p order by id")).containsExactly("1", "3", "4");
    }

    @ParameterizedTest
    @EnumSource(Database.class)
    void aLaterInsertDoesNotRescueAnUpdatesReference(Database kind) {
        open(
                kind,
                "create table t (id int primary key, boss int, foreign key (boss) references t (id))",
                "insert into t values (1, null)");

        RunResult result = run("stages: [{table: t, action: upsert, match: [id]}]", "id,boss", "1,2", "2,", "3,2");

        assertThat(summary(result)).isEqualTo("completeWithRejects 3=2+0+1+0");
        assertThat(project.rows("select id, boss from t order by id")).containsExactly("1|null", "2|null", "3|2");
    }

    @ParameterizedTest
    @EnumSource(Database.class)
    void aUniqueValueIsNotFreeBeforeItsOwnerGivesItUp(Database kind) {
        open(
                kind,
                "create table t (id int primary key, code int unique)",
                "insert into t values (2, 20), (1, 10), (3, 30)");

        RunResult result =
                run("stages: [{table: t, action: update, match: [id]}]", "id,code", "1,11", "1,20", "2,21", "3,31");

        assertThat(summary(result)).isEqualTo("completeWithRejects 4=3+0+1+0");
        assertThat(project.rows("select code from t order by id")).containsExactly("11", "21", "31");
    }

    @ParameterizedTest
    @EnumSource(Database.class)
    void aBadWriteIsNotHiddenByALaterOneToTheSameKey(Database kind) {
        open(kind, "create table t (id int primary key, n int check (n > 0))");

        RunResult result =
                run("stages: [{table: t, action: upsert, match: [id]}]", "id,n", "1,-1", "1,2", "1,-3", "1,4");

        assertThat(summary(result)).isEqualTo("completeWithRejects 4=2+0+2+0");
        assertThat(result.stages().get(0).inserted()).isOne();
        assertThat(project.rows("select n from t")).containsExactly("4");
    }

    @ParameterizedTest
    @EnumSource(Database.class)
    void aKeyThatOnlyTheDatabaseTakesForEqualStillMatches(Database kind) {
        String text = switch (kind) {
            case SQLITE -> "text collate nocase";
            case POSTGRESQL -> "citext";
            case MARIADB -> "varchar(9)";
            case H2 -> "varchar_ignorecase(9)";
        };
        open(
                kind,
                kind == Database.POSTGRESQL ? "create extension citext" : "create table other (n int)",
                "create table t (name " + text + " unique, n int)",
                "insert into t values ('a', 0), ('b', 0)");

        RunResult result = run("stages: [{table: t, action: update, match: [name]}]", "name,n", "a,1", "A,2", "b,3");

        assertThat(summary(result)).isEqualTo("complete 3=3+0+0+0");
        assertThat(project.rows("select n from t order by n")).containsExactly("2", "3");
    }

    @ParameterizedTest
    @EnumSource(Database.class)
    void aComputedKeyFindsItsRecordWithNoIndexToObject(Database kind) {
        open(kind, "create table t (id int, n int)", "insert into t values (20, 0)");

        RunResult result = run(
                "stages: [{table: t, action: upsert, match: [id], map: {id: {script: vals.id * 10}, n: n}}]",
                "id,n",
                "1,1",
                "2,2",
                "3,3");

        assertThat(summary(result)).isEqualTo("complete 3=3+0+0+0");
        assertThat(project.rows("select id, n from t order by id")).containsExactly("10|1", "20|2", "30|3");
    }

    @ParameterizedTest
    @EnumSource(Database.class)
    void rowsAfterTheOneThatStopsTheRunAreNotWritten(Database kind) {
        open(kind, "create table t (id int primary key)");
        project.write("in.csv", "id\n1\n1\n2\n2\n3\n4\n");

        RunResult result = project.run(
                "origin: {file: in.csv}\nstages: [{table: t}]\nonError: {action: discardRecord, stopLimit: 1}");

        assertThat(summary(result)).startsWith("stopped 4=2+0+2+0");
        assertThat(project.rows("select id from t order by id")).containsExactly("1", "2");
    }

    @ParameterizedTest
    @EnumSource(names = {"POSTGRESQL", "MARIADB"})
    void idsStayRightWhileAnotherSessionInsertsToo(Database kind) {
        open(kind);
        project.db.execute(
                "create table p (id " + project.db.identity() + ", n int)", "create table c (p bigint, n int)");
        project.write(
                "in.csv",
                IntStream.range(0, 200).mapToObj(Integer::toString).collect(Collectors.joining("\n", "n\n", "")));
        Job job = Job.named("test")
                .folder(tmp)
                .destination(project.db.url())
                .origin(origin -> origin.file("in.csv"))
                .stage(stage -> stage.table("p"))
                .stage(stage -> stage.table("c").map("n", "n").map("p", m -> m.stage("p")))
                .operation(Operation.When.AFTER_ROW, starfish -> {
                    if (starfish.Origin("n").endsWith("7")) {
                        project.db.execute("insert into p (n) values (-1)");
                    }
                    return null;
                })
                .build();

        assertThat(summary(project.run(project.add(job), RunOptions.DEFAULT))).isEqualTo("complete 200=200+0+0+0");
        assertThat(project.rows("select count(*) from c join p on p.id = c.p and p.n = c.n"))
                .containsExactly("200");
    }

    @Test
    void theStopLimitEndsAWindowInWhichTheDatabaseRefusesNothing() {
        open(Database.POSTGRESQL, "create table t (id int primary key)");
        project.write("in.csv", "id\n1\n1\n2\n3\n4\nx\n5\n6\n");

        RunResult result = project.run("origin: {file: in.csv}\nstages: [{table: t}]\ncommitCount: 4\n"
                + "onError: {action: discardRecord, stopLimit: 1}");

        assertThat(summary(result)).startsWith("stopped 6=4+0+2+0");
        assertThat(project.db.count("t")).isEqualTo(4);
    }

    @ParameterizedTest
    @EnumSource(names = {"SQLITE", "POSTGRESQL", "MARIADB"})
    void aRejectedRowKeepsNothingThatItWroteThroughAQuery(Database kind) {
        open(kind, "create table t (a int, n int)", "create table made (id int)");

        run(
                "stages: [{table: t, map: {a: {script: \"Starfish.ExecScalar('insert into made values (1) returning id')\"}, n: n}}]",
                "n",
                "1",
                "x",
                "3");

        assertThat(project.db.count("made")).isEqualTo(2);
    }

    @ParameterizedTest
    @EnumSource(Database.class)
    void aLookupForgetsARecordThatWasRolledBack(Database kind) {
        open(kind, "create table t (found int, n int check (n > 0))", "create table code (k int, v int)");

        run("""
                stages: [{table: t, map: {found: {lookup: {table: code, column: v, match: {k: k}}, default: 0}, n: n}}]
                operations: [{when: beforeRow, script: "if (vals.n < 0) Starfish.ExecSQL('insert into code values (1, 7)')"}]
                """, "k,n", "1,1", "1,-1", "1,2");

        assertThat(project.rows("select found from t")).containsExactly("0", "0");
    }

    @ParameterizedTest
    @EnumSource(Database.class)
    void whatAFailedAttemptLearnedIsNotTrustedAfterOtherRowsHaveRun(Database kind) {
        open(
                kind,
                "create table t (id int primary key, n int)",
                "insert into t values (1,0),(2,0),(3,0),(4,0),(5,0),(6,0)");

        run("""
                stages: [{table: t, action: upsert, match: [id], onlyIfDifferent: true, map: {id: {script: vals.id}, n: n}}]
                operations: [{when: afterRow, script: "Starfish.ExecScalarCache('select ' + Starfish.CurrentRow)"}]
                """, "id,n", "1,1", "2,1", "3,1", "4,1", "5,1", "6,1", "2,1", "1,0", "3,1", "4,1");

        assertThat(project.rows("select n from t where id = 1")).containsExactly("0");
    }

    @Test
    void aProcedureThatCommitsFailsTheRunBeforeAnyRowIsReplayed() {
        open(Database.MARIADB, "create table t (n int check (n > 0))", "create procedure p() commit");

        RunResult result = run(
                "stages: [{table: t}]\noperations: [{when: afterRow, script: \"Starfish.ExecSQL('call p()')\"}]",
                "n",
                "1",
                "2",
                "-1");

        assertThat(result.error()).contains("must not commit");
        assertThat(project.rows("select n from t")).containsExactly("1");
    }

    @ParameterizedTest
    @EnumSource(Database.class)
    void anIdFromAnEarlierWindowIsCheckedBeforeItIsTrusted(Database kind) {
        open(kind);
        project.db.execute(
                "create table p (id " + project.db.identity() + ", k int unique, n int)",
                "create table c (p bigint, n int)");

        run("""
                commitCount: 3
                stages:
                  - {table: p, action: upsert, match: [k]}
                  - {table: c, map: {p: {stage: p}, n: n}}
                operations:
                  - when: afterRow
                    script: if (vals.n == 6) Starfish.ExecSQL('update p set id = 99 where k = 1')
                """, "k,n", "1,1", "2,2", "3,3", "2,4", "2,5", "2,6", "1,7", "2,8", "3,9");

        assertThat(project.rows("select p from c where n = 7")).containsExactly("99");
    }

    @ParameterizedTest
    @EnumSource(Database.class)
    void aRunOfNewKeysDoesNotDecideTheFateOfAnOldOne(Database kind) {
        open(
                kind,
                "create table t (id int primary key, n int, name varchar(9) not null)",
                "insert into t values (30, 0, 'old')");
        Stream<String> rows = IntStream.rangeClosed(1, 40).mapToObj(i -> i + ",1," + (i == 30 ? "" : "new"));

        RunResult result = run(
                "commitCount: 20\nstages: [{table: t, action: upsert, match: [id], omitBlank: true}]",
                Stream.concat(Stream.of("id,n,name"), rows).toArray(String[]::new));

        assertThat(summary(result)).isEqualTo("complete 40=40+0+0+0");
        assertThat(project.rows("select n, name from t where id = 30")).containsExactly("1|old");
    }

    private void open(Database kind, String... tables) {
        project = new TestProject(tmp, kind);
        project.db.execute(tables);
    }

    private RunResult run(String stages, String... lines) {
        project.write("in.csv", String.join("\n", lines));
        return project.run("origin: {file: in.csv}\nonError: discardRecord\n" + stages);
    }
}
