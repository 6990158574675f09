package io.github.cameletl.recovery;

import static org.assertj.core.api.Assertions.assertThat;

import com.icegreen.greenmail.util.GreenMail;
import com.icegreen.greenmail.util.ServerSetupTest;
import io.github.cameletl.engine.RunEvent;
import io.github.cameletl.engine.RunOptions;
import io.github.cameletl.engine.RunResult;
import io.github.cameletl.job.Job;
import io.github.cameletl.testing.Database;
import io.github.cameletl.testing.PostgresServer;
import io.github.cameletl.testing.TestDatabase;
import io.github.cameletl.testing.TestProject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Kills real processes under a load. {@code -Detl.kills}, {@code -Detl.restarts} and {@code -Detl.seed} scale it up. */
class CrashTest {

    private static final int SEED = Integer.getInteger("etl.seed", 0);
    private static final int KILLS_PER_JOB = 3;
    private static final int WINDOWS = Scenario.ROWS / Scenario.WINDOW;

    @TempDir
    Path tmp;

    private final GreenMail mail = new GreenMail(ServerSetupTest.SMTP.dynamicPort());
    private final Random random = new Random(SEED);
    private int crashes;

    @BeforeEach
    void startMail() {
        mail.start();
    }

    @AfterEach
    void stopMail() {
        mail.stop();
    }

    @Test
    void aRunThatIsKilledAtRandomEndsLikeAnUndisturbedOne() throws Exception {
        List<Database> databases = System.getenv("ETL_MARIADB_URL") == null
                ? List.of(Database.SQLITE, Database.POSTGRESQL)
                : List.of(Database.SQLITE, Database.POSTGRESQL, Database.MARIADB);
        int wanted = Integer.getInteger("etl.kills", 4);
        // With a stride that shares no factor with the number of pairings, even a short test mixes them.
        for (int n = SEED; crashes < wanted; n += 5) {
            Scenario scenario = Scenario.number(n, databases);
            try (TestProject calm = project("calm" + n, scenario.database()::create);
                    TestProject rough = project("rough" + n, scenario.database()::create)) {
                List<String> expected = scenario.undisturbed(calm, mail);
                Job job = scenario.prepare(rough, mail);
                int kills = Math.min(wanted - crashes, wanted < 10 ? 2 : KILLS_PER_JOB);
                String outcome = killRepeatedly(rough.folder, kills, steps(calm, scenario));
                outcome = outcome != null ? outcome : Scenario.outcome(rough.run(job, RunOptions.DEFAULT));
                assertThat(scenario.effects(rough, mail, outcome))
                        .as("%s", scenario)
                        .isEqualTo(expected);
            }
            log("kills", scenario);
        }
    }

    @Test
    void aRunWhoseDatabaseCrashesAtRandomEndsLikeAnUndisturbedOne() throws Exception {
        int wanted = Integer.getInteger("etl.restarts", 2);
        try (PostgresServer server = PostgresServer.dedicated(tmp)) {
            for (int n = SEED + 1; crashes < wanted; n++) {
                Scenario scenario = Scenario.number(n, List.of(Database.POSTGRESQL));
                try (TestProject calm = project("calm" + n, Database.POSTGRESQL::create);
                        TestProject rough = project("rough" + n, folder -> emptied(server))) {
                    List<String> expected = scenario.undisturbed(calm, mail);
                    Job job = scenario.prepare(rough, mail);
                    RunResult result = restartRepeatedly(server, rough, job, Math.min(wanted - crashes, 4));
                    assertThat(scenario.effects(rough, mail, Scenario.outcome(result)))
                            .as("%s", scenario)
                            .isEqualTo(expected);
                }
                log("restarts", scenario);
            }
        }
    }

    /** Returns the outcome, if a child lived to report it. */
    private String killRepeatedly(Path folder, int kills, int steps) throws Exception {
        int left = steps;
        for (int i = 1; i <= kills; i++) {
            try (Child child = new Child(folder)) {
                boolean startingUp = random.nextInt(5) == 0;
                boolean ending = i == kills && random.nextBoolean();
                int step = startingUp ? 0 : ending ? left : 1 + random.nextInt(Math.max(1, left * 2 / 3));
                child.await(1 + step);
                pause(startingUp ? 1_500 : 30);
                crashes += child.kill() ? 1 : 0;
                left = Math.max(1, left - Math.max(0, step - 1));
                if (child.outcome() != null) {
                    return child.outcome();
                }
            }
        }
        return null;
    }

    private RunResult restartRepeatedly(PostgresServer server, TestProject project, Job job, int restarts) {
        List<CompletableFuture<Void>> started = new ArrayList<>(List.of(CompletableFuture.completedFuture(null)));
        Watcher.on(project.camel, event -> {
            boolean loading = event.job().equals("main")
                    && (event instanceof RunEvent.Started || event instanceof RunEvent.Progress);
            boolean up = started.get(started.size() - 1).isDone();
            if (loading && up && started.size() <= restarts && random.nextInt(WINDOWS) < restarts + 2) {
                started.add(CompletableFuture.runAsync(() -> {
                    pause(10);
                    server.restart();
                }));
            }
        });
        // A job that starts while its database is down fails at once, and a chain would start one.
        RunResult result = project.run(job, RunOptions.DEFAULT);
        started.forEach(CompletableFuture::join);
        boolean hit = result.performance().retries() > 0
                || result.chain().stream().anyMatch(r -> r.performance().retries() > 0);
        crashes += hit ? started.size() - 1 : 0;
        boolean followerFailed =
                result.chain().stream().anyMatch(next -> !next.status().succeeded());
        return followerFailed ? project.run(job, RunOptions.DEFAULT) : result;
    }

    /** The events of an undisturbed run: its start and each window. */
    private static int steps(TestProject calm, Scenario scenario) {
        long rows = Long.parseLong(
                calm.rows("select max(row_position) from etl_run").get(0));
        return 1
                + (rows == 0 ? WINDOWS / 2 : (int) Math.ceil((double) rows / Scenario.WINDOW))
                + (scenario.chained() ? 4 : 0);
    }

    /** Recovery syncs every file of the server, so its one database is used again. */
    private static TestDatabase emptied(PostgresServer server) {
        TestDatabase db = server.initial();
        db.execute("drop schema public cascade", "create schema public");
        assertThat(db.column("show fsync")).containsExactly("on");
        return db;
    }

    private TestProject project(String name, Function<Path, TestDatabase> database) throws IOException {
        Path folder = Files.createDirectories(tmp.resolve(name).resolve("project"));
        return new TestProject(folder, database.apply(folder));
    }

    /** Short pauses are the likelier. */
    private void pause(int longestMillis) {
        LockSupport.parkNanos((long) (Math.pow(random.nextDouble(), 2) * longestMillis * 1e6));
    }

    private void log(String what, Scenario scenario) {
        if (System.getProperty("etl." + what) != null) {
            System.out.println(crashes + " " + what + " survived: " + scenario);
        }
    }
}
