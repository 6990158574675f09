package io.github.cameletl;

import static io.github.cameletl.testing.TestProject.summary;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.cameletl.engine.Counts;
import io.github.cameletl.engine.RunResult;
import io.github.cameletl.testing.Database;
import io.github.cameletl.testing.TestDatabase;
import io.github.cameletl.testing.TestProject;
import io.github.cameletl.value.Json;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class StageActionsTest {

    @TempDir
    Path tmp;

    @ParameterizedTest
    @EnumSource(Database.class)
    void everyActionTellsWhatItDidAndToWhichRecord(Database kind) {
        try (TestProject project = new TestProject(tmp, kind)) {
            project.db.execute(
                    "create table t (id " + project.db.identity() + ", k varchar(9) unique, v varchar(9))",
                    "create table seen (n int primary key, act varchar(9), ref varchar(20))",
                    "insert into t (k, v) values ('a', 'old'), ('gone', 'old')");
            String a = project.rows("select id from t where k = 'a'").get(0);
            String gone = project.rows("select id from t where k = 'gone'").get(0);
            project.write("in.csv", """
                    op,k,v
                    insert,b,1
                    update,a,2
                    update,x,3
                    upsert,c,4
                    upsert,c,5
                    insertIfAbsent,b,6
                    insertIfAbsent,d,7
                    delete,gone,8
                    delete,gone,9
                    """);

            RunResult result = project.run("""
                    origin: {file: in.csv}
                    stages:
                      - {name: insert, table: t, map: &kv {k: k, v: v}}
                      - {name: update, table: t, action: update, match: k, map: *kv}
                      - {name: upsert, table: t, action: upsert, match: k, map: *kv}
                      - {name: insertIfAbsent, table: t, action: insertIfAbsent, match: k, map: *kv}
                      - {name: delete, table: t, action: delete, match: k, map: {k: k}}
                    operations:
                      - {when: beforeRow, script: Starfish.GotoStage(vals.op)}
                      - when: afterStage
                        script: |
                          const n = ["insert", "update", "upsert", "insertIfAbsent", "delete"].indexOf(vals.op)
                          Starfish.ExecSQL("insert into seen values (?, ?, ?)",
                              [Number(vals.v), Starfish.GetStageValue(n, "#Action"), Starfish.GetStageValue(n, "#ID")])
                    """);

            assertThat(summary(result)).isEqualTo("complete 9=6+3+0+0");
            assertThat(project.rows("select k, v from t order by k")).containsExactly("a|2", "b|1", "c|5", "d|7");
            List<String> id = project.rows("select id from t order by k");
            assertThat(project.rows("select act, ref from seen order by n"))
                    .containsExactly(
                            "Insert|" + id.get(1),
                            "Update|" + a,
                            "Ignore|",
                            "Insert|" + id.get(2),
                            "Update|" + id.get(2),
                            "Skip|" + id.get(1),
                            "Insert|" + id.get(3),
                            "Delete|" + gone,
                            "Ignore|");
        }
    }

    @ParameterizedTest
    @EnumSource(Database.class)
    void aKeyThatComesTwiceInOneWindowIsInsertedAndThenUpdated(Database kind) {
        try (TestProject project = new TestProject(tmp, kind)) {
            project.db.execute(
                    "create table keyed (k int primary key, v varchar(9))", "create table loose (k int, v varchar(9))");
            project.write("in.csv", "k,v\n8,new\n9,new\n8,won\n");
            for (String table : List.of("keyed", "loose")) {
                for (int commitCount : new int[] {1000, 2, 0}) {
                    project.db.execute("delete from " + table);

                    RunResult result = project.run("""
                            origin: {file: in.csv}
                            stages: [{table: %s, action: upsert, match: k}]
                            commitCount: %s
                            """.formatted(table, commitCount));

                    assertThat(project.rows("select k, v from " + table + " order by k"))
                            .containsExactly("8|won", "9|new");
                    assertThat(result.stages()).containsExactly(new Counts.StageCounts(table, 2, 1, 0, 0, 0, 0));
                }
            }
        }
    }

    @ParameterizedTest
    @EnumSource(Database.class)
    void severalMatchesRejectTheRowUnlessTheStageAllowsThem(Database kind) {
        try (TestProject project = new TestProject(tmp, kind)) {
            project.db.execute(
                    "create table t (id int primary key, k int, v int)",
                    "insert into t values (1, 1, 0), (2, 1, 0), (3, 2, 0)");
            project.write("in.csv", "k,v\n1,5\n");
            String job = "origin: {file: in.csv}\nstages: [{table: t, match: k, map: {k: k, v: v}, action: %s}]";

            assertThat(summary(project.run(job.formatted("update"))))
                    .contains("failed", "row 1", "several records match", "allowMultiple");
            assertThat(summary(project.run(job.formatted("delete")))).contains("several records match");
            assertThat(summary(project.run(job.formatted("update, allowMultiple: true"))))
                    .isEqualTo("complete 1=1+0+0+0");
            assertThat(project.rows("select v from t order by id")).containsExactly("5", "5", "0");
            project.run(job.formatted("delete, allowMultiple: true"));
            assertThat(project.rows("select id from t")).containsExactly("3");
        }
    }

    @ParameterizedTest
    @EnumSource(Database.class)
    void anUpdateWritesOnlyWhatItsOptionsAllow(Database kind) {
        try (TestProject project = new TestProject(tmp, kind)) {
            project.db.execute(
                    "create table t (k int primary key, price decimal(6,2), note varchar(9), made varchar(9), seen varchar(9))",
                    "insert into t values (1, 1.50, 'keep', 'old', 'old'), (2, 1.50, 'keep', 'old', 'old')");
            project.write("in.csv", "k,price,note\n1,1.5,\n2,2.25,\" \"\n3,3.75,new\n");

            RunResult result = project.run("""
                    origin: {file: in.csv}
                    stages:
                      - table: t
                        action: upsert
                        match: k
                        omitBlank: true
                        onlyIfDifferent: true
                        autoLink: true
                        map:
                          made: {value: now, insertOnly: true}
                          seen: {value: now, noCompare: true}
                    """);

            assertThat(summary(result)).isEqualTo("complete 3=2+1+0+0");
            assertThat(project.rows("select k, note, made, seen from t order by k"))
                    .containsExactly("1|keep|old|old", "2|keep|old|now", "3|new|now|now");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "'onBlank: skipStage', '1', '1,2,3'",
        "'onBlank: skipRow', '1', '1'",
        "'skipIfAllBlank: true', '1,2', '1,2,3'"
    })
    void aBlankValuePassesOverTheStageOrTheRow(String option, String first, String second) {
        try (TestProject project = new TestProject(tmp, Database.SQLITE)) {
            project.db.execute("create table a (k int, x text, y text)", "create table b (k int)");
            project.write("in.csv", "k,x,y\n1,x,y\n2,,y\n3, ,\n");

            project.run("""
                    origin: {file: in.csv}
                    stages:
                      - {table: a, %s, map: {k: k, x: {skipIfBlank: true}, y: {script: vals.y, skipIfBlank: true}}}
                      - {table: b, map: {k: k}}
                    """.formatted(option));

            assertThat(project.rows("select k from a")).containsExactly(first.split(","));
            assertThat(project.rows("select k from b")).containsExactly(second.split(","));
        }
    }

    @Test
    void aStageOnAnotherConnectionIsTakenBackWithItsRow() {
        try (TestProject project = new TestProject(tmp, Database.SQLITE);
                TestDatabase old = Database.POSTGRESQL.create(tmp)) {
            project.db.execute("create table t (k int check (k <> 2))");
            old.execute(
                    "create table src (k int primary key, done int)",
                    "insert into src values (1, 0), (2, 0), (3, 0), (4, 0)");

            RunResult result = project.run("""
                    connections: {origin: %s}
                    origin: {query: select k from src order by k}
                    stages:
                      - {table: src, connection: origin, action: update, match: k, map: {k: k, done: {value: 1}}}
                      - {table: t, condition: vals.k < 4}
                    onError: discardRecord
                    """.formatted(Json.write(old.url())));

            assertThat(summary(result)).isEqualTo("completeWithRejects 4=3+0+1+0");
            assertThat(project.rows("select k from t")).containsExactly("1", "3");
            assertThat(old.column("select done from src order by k")).containsExactly("1", "0", "1", "1");
            assertThat(result.exactlyOnce()).isFalse();
        }
    }
}
