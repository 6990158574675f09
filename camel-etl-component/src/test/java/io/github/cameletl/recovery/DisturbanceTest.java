package io.github.cameletl.recovery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariDataSource;
import io.github.cameletl.engine.RunOptions;
import io.github.cameletl.engine.RunResult;
import io.github.cameletl.engine.Status;
import io.github.cameletl.job.Job;
import io.github.cameletl.job.JobFile;
import io.github.cameletl.testing.Database;
import io.github.cameletl.testing.TestProject;
import io.github.cameletl.value.Json;
import java.io.IOException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.apache.camel.spi.ShutdownAware;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Trouble that is no row's fault: it rejects nothing, and loses and doubles nothing. */
class DisturbanceTest extends ProjectFixture {

    @ParameterizedTest
    @CsvSource({"POSTGRESQL,false,false", "POSTGRESQL,true,true", "MARIADB,false,true", "MARIADB,true,false"})
    void killedConnectionsAreRetried(Database kind, boolean pooled, boolean allOrNothing) {
        open(kind);
        input(8, 1, 7);
        try (HikariDataSource pool = new HikariDataSource()) {
            pool.setJdbcUrl(project.db.url());
            pool.setMaximumPoolSize(3);
            project.camel.getRegistry().bind("pool", pool);
            Watcher.afterWindow(project, 2, this::killConnections);
            Watcher.afterWindow(project, 4, this::killConnections);

            RunResult result = project.run((pooled ? "connections: {destination: {dataSource: pool}}\n" : "")
                    + COPY.replace("table: t", "table: t, clear: " + allOrNothing)
                    + "onError: {action: discardRecord, rejectFile: bad.csv}");

            assertThat(TestProject.summary(result)).isEqualTo("completeWithRejects 8=6+0+2+0");
            assertThat(result.performance().retries()).isPositive();
            assertThat(ids()).isEqualTo("2 3 4 5 6 8");
            assertThat(project.read("bad.csv")).hasLineCount(3);
        }
    }

    @ParameterizedTest
    @EnumSource(
            value = Database.class,
            names = {"POSTGRESQL", "MARIADB"})
    void aLineThatIsCutAtAnyCommitDoublesNothing(Database kind) throws IOException {
        open(kind);
        input(3, 2);
        try (Proxy proxy = new Proxy(project.db)) {
            String job = "connections: {destination: " + Json.write(proxy.url()) + "}\n" + COPY
                    + "onError: {action: discardRecord, rejectFile: bad.csv}";
            int cuts = 0;
            for (Proxy.Cut cut : Proxy.Cut.values()) {
                for (int commit = 1; commit == 1 || proxy.hasCut(); commit++, cuts++) {
                    project.db.execute(
                            "delete from t",
                            cut == Proxy.Cut.BEFORE && commit < 5
                                    ? "drop table if exists etl_format, etl_run"
                                    : "delete from etl_run");
                    proxy.cutAt(commit, cut);
                    RunResult result = project.run(job);

                    String where = cut + " commit " + commit;
                    assertThat(TestProject.summary(result)).as(where).isEqualTo("completeWithRejects 3=2+0+1+0");
                    assertThat(result.warnings()).as(where).isEmpty();
                    assertThat(ids()).as(where).isEqualTo("1 3");
                    assertThat(project.rows("select closed from etl_run"))
                            .as(where)
                            .containsExactly("1");
                }
            }
            assertThat(cuts).isGreaterThan(15);
        }
    }

    @ParameterizedTest
    @EnumSource(
            value = Database.class,
            names = {"POSTGRESQL", "MARIADB"})
    void aDeadlockIsRetried(Database kind) throws Exception {
        open(kind);
        project.db.execute("create table k (id int primary key, n int)", "insert into k values (1, 0), (2, 0)");
        input(2);
        boolean postgres = kind == Database.POSTGRESQL;
        try (var rival = project.db.connect();
                Statement statement = rival.createStatement()) {
            rival.setAutoCommit(false);
            // PostgreSQL picks whoever looks first, and MariaDB whoever has written less.
            statement.execute(
                    postgres ? "set deadlock_timeout = '1min'" : "insert into t select seq, 0 from seq_1_to_99");
            statement.execute("update k set n = n + 10 where id = 2");
            Job job = project.add(COPY.replace("table: t", "table: k, action: update, match: [id]")
                    + "careful: true\nonError: {action: discardRecord}");
            CompletableFuture<RunResult> run =
                    CompletableFuture.supplyAsync(() -> project.run(job, RunOptions.DEFAULT));
            String waiting = postgres
                    ? "pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'"
                    : "information_schema.processlist where db = database() and info like 'UPDATE %k%' and time_ms > 100";
            while (project.db.count(waiting) == 0 && !run.isDone()) {
                Thread.sleep(10);
            }
            statement.execute("update k set n = n + 10 where id = 1");
            rival.commit();

            assertThat(TestProject.summary(run.get())).isEqualTo("complete 2=2+0+0+0");
            assertThat(run.get().performance().retries()).isEqualTo(1);
            assertThat(project.rows("select * from k order by id")).containsExactly("1|1", "2|2");
        }
    }

    @Test
    void idsThatWereDrawnBeforeACrashAreNotUsedAfterIt() {
        open(Database.POSTGRESQL);
        project.db.execute("create table parent (id " + project.db.identity() + ", n int unique)");
        project.write("in.csv", "id,n\n1,1\n2,1\n3,1\n4,1\n5,2\n6,3\n7,4\n8,5\n9,6\n10,7\n");
        Watcher.afterWindow(project, 1, () -> {
            killConnections();
            project.db.execute("select setval('parent_id_seq', max(id)) from parent");
        });

        assertThat(run("""
                origin: {file: in.csv}
                commitCount: 4
                stages:
                  - {name: Parent, table: parent, action: upsert, match: [n], map: {n: n}}
                  - {table: t, map: {id: id, n: {stage: Parent}}}
                """)).isEqualTo("complete 10=10+0+0+0");
        assertEachRowOnce(10);
    }

    @Test
    void aFailureThatAlwaysComesIsNotRetriedForEver() {
        open(Database.POSTGRESQL);
        project.db.execute(
                "create function busy() returns trigger language plpgsql as $$ begin raise deadlock_detected; end $$",
                "create trigger busy before insert on t for each row when (new.id = 3) execute function busy()");
        input(4);

        assertThat(run(COPY.replace("table: t", "table: t, clear: true") + "retryFor: 1"))
                .startsWith("failed 0=0")
                .contains("Retrying did not help");
    }

    @OnEachDatabase
    void aSecondStartOfARunningJobIsRefused(Database kind) throws Exception {
        open(kind);
        input(6);
        Job job = project.add(COPY);
        CompletableFuture<RunResult> second = new CompletableFuture<>();
        Watcher.afterWindow(project, 1, () -> {
            second.completeAsync(() -> project.run(job, RunOptions.DEFAULT));
            // On a server it waits a little, in case the first is dying, and so sees the first end.
            second.copy()
                    .completeOnTimeout(null, kind == Database.SQLITE ? 60_000 : 1_000, TimeUnit.MILLISECONDS)
                    .join();
        });

        assertThat(project.run(job, RunOptions.DEFAULT).status()).isEqualTo(Status.COMPLETE);
        assertThat(second.get().error()).contains("already running");
        assertEachRowOnce(6);
    }

    @Test
    void aRunnerThatWasOnlyPausedIsFencedOff() throws Exception {
        open(Database.POSTGRESQL);
        input(2_000);
        Job job = project.add(JobFile.load(project.write("main.etl.yaml", "job: main\n" + COPY)));
        try (Child paused = new Child(tmp)) {
            paused.await(4);
            paused.signal("STOP");
            killConnections();
            RunResult result = project.run(COPY.replace("Count: 2", "Count: 500") + "job: " + job.name());
            paused.signal("CONT");

            assertThat(TestProject.summary(result)).isEqualTo("complete 2000=2000+0+0+0");
            assertThat(result.resumed()).isTrue();
            assertThat(paused.outcome()).contains("failed", "another runner has taken this run over");
            assertThat(project.rows("select status from etl_run")).containsExactly("complete");
            assertEachRowOnce(2_000);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "scripts: [lib.js]\noperations: [{when: beforeRow, script: 'count()'}]\n"})
    void twoJobsShareOneSqliteFileEvenIfTheirRowsCannotBeRetried(String scripts) {
        open(Database.SQLITE);
        project.write("lib.js", "var rows = 0; function count() { rows++; }");
        input(400);
        project.db.execute("create table u (id int primary key, n int)", "create table v (id int primary key, n int)");
        List<Job> jobs = Stream.of("u", "v")
                .map(table -> project.add(
                        scripts + "job: " + table + "\norigin: {file: in.csv}\ncommitCount: 20\nstages: [{table: "
                                + table + ", action: upsert, match: [id], xref: {list: " + table + ", key: id}}]"))
                .toList();

        List<CompletableFuture<RunResult>> runs = jobs.stream()
                .map(job -> CompletableFuture.supplyAsync(
                        () -> project.run(job, RunOptions.DEFAULT), work -> new Thread(work).start()))
                .toList();

        assertThat(runs).map(run -> TestProject.summary(run.join())).containsOnly("complete 400=400+0+0+0");
        assertThat(project.db.count("etl_xref")).isEqualTo(800);
        assertThat(project.rows("select closed from etl_run")).containsExactly("1", "1");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void stoppingCamelOrTheRouteEndsTheRunAtAWindowBoundary(boolean wholeContext) throws Exception {
        open(Database.SQLITE);
        input(9);
        Job job = project.add(COPY);
        var route = (ShutdownAware) project.camel.getRoute("etl-test").getConsumer();
        FutureTask<Void> stop = new FutureTask<>(() -> {
            if (wholeContext) {
                project.camel.stop();
            } else {
                project.camel.getRouteController().stopRoute("etl-test");
            }
            return null;
        });
        Watcher.afterWindow(project, 2, () -> {
            new Thread(stop).start();
            assertThat(route.getPendingExchangesSize()).isEqualTo(1);
            assertThatThrownBy(() -> stop.get(500, TimeUnit.MILLISECONDS)).isInstanceOf(TimeoutException.class);
        });

        assertThat(TestProject.summary(project.run(job, RunOptions.DEFAULT))).startsWith("cancelled 4=4+0+0+0");
        stop.get();
        assertEachRowOnce(4);
        project.camel.start();
        assertThat(run(COPY)).isEqualTo("complete 9=9+0+0+0");
        assertEachRowOnce(9);
    }

    /** Only those to this test's own database. */
    private void killConnections() {
        if (project.db.kind() == Database.POSTGRESQL) {
            project.db.execute(
                    "select pg_terminate_backend(pid, 5000) from pg_stat_activity"
                            + " where datname = current_database() and pid <> pg_backend_pid() and backend_type = 'client backend'");
        } else {
            project.db.execute("""
                    BEGIN NOT ATOMIC
                      DECLARE CONTINUE HANDLER FOR 1094 BEGIN END;
                      FOR c IN (SELECT id FROM information_schema.processlist WHERE db = database() AND id <> connection_id()) DO
                        EXECUTE IMMEDIATE CONCAT('KILL ', c.id);
                      END FOR;
                    END""");
        }
    }
}
