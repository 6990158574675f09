package io.github.cameletl;

import static io.github.cameletl.testing.TestProject.summary;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.cameletl.engine.RunOptions;
import io.github.cameletl.engine.RunResult;
import io.github.cameletl.job.ErrorPolicy;
import io.github.cameletl.job.InvalidJobException;
import io.github.cameletl.job.Job;
import io.github.cameletl.job.JobBuilder;
import io.github.cameletl.job.Operation.When;
import io.github.cameletl.job.Settings;
import io.github.cameletl.testing.Database;
import io.github.cameletl.testing.TestDatabase;
import io.github.cameletl.testing.TestProject;
import io.github.cameletl.value.Json;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScriptFlowTest {

    private static final String STAGES = """
            origin: {file: in.csv}
            stages:
              - {name: A, table: t, map: {k: k, s: {value: A}}}
              - {name: B, table: t, map: {k: k, s: {value: B}}}
              - {name: C, table: t, map: {k: k, s: {value: C}}}
            """;

    private TestProject project;

    @BeforeEach
    void open(@TempDir Path tmp) {
        project = new TestProject(tmp, Database.SQLITE);
        project.db.execute("create table t (id integer primary key, k int, s text)");
        project.write("in.csv", "k\n1\n2\n3\n");
    }

    @AfterEach
    void close() {
        project.close();
    }

    @Test
    void operationsRunAtEveryPointInOrder() {
        project.write("in.csv", "k\n1\nx\n");
        List<String> calls = new ArrayList<>();
        JobBuilder job = job().careful()
                .stage(s -> s.name("A").table("t").map("k", "k"))
                .stage(s -> s.name("B").table("t").map("k", "k"))
                .onError(ErrorPolicy.Action.DISCARD_RECORD);
        for (When when :
                Stream.of(When.values()).sorted(Comparator.reverseOrder()).toList()) {
            job.operation(
                    when, starfish -> calls.add(when + " " + starfish.CurrentRow() + starfish.CurrentStageName()));
        }

        project.run(project.add(job.build()), RunOptions.DEFAULT);

        assertThat(String.join(", ", calls))
                .isEqualTo("ONCE_PER_JOB 0, BEFORE_CONNECT 0, BEFORE_QUERY 0, AFTER_QUERY 0, BEFORE_ROW 1, "
                        + "BEFORE_STAGE 1A, AFTER_STAGE 1A, BEFORE_STAGE 1B, AFTER_STAGE 1B, AFTER_ROW 1, "
                        + "BEFORE_ROW 2, BEFORE_STAGE 2A, ON_ROW_ERROR 2A, BEFORE_DISCONNECT 0, AFTER_DISCONNECT 0");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            beforeRow; Starfish.GotoStage('B'); 2B; complete 3=3+0+0+0
            afterStage, stage: A; Starfish.GotoStage('C'); 2A 2C; complete 3=3+0+0+0
            afterRow; Starfish.GotoStage('A'); 2A 2A 2B 2C; complete 3=3+0+0+0
            beforeRow; Starfish.GotoNextRow(); ; complete 3=2+1+0+0
            beforeStage, stage: B; Starfish.GotoNextRow(); 2A; complete 3=3+0+0+0
            """)
    void aJumpLastsForOneRow(String when, String call, @Nullable String second, String summary) {
        RunResult result = project.run(STAGES + onSecondRow(when, call));

        assertThat(summary(result)).isEqualTo(summary);
        assertThat(written()).isEqualTo("1A 1B 1C " + (second == null ? "" : second + " ") + "3A 3B 3C");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            afterStage, stage: A; Starfish.EndJob('enough', false); 1A 1B 1C; complete 1=1+0+0+0
            afterStage, stage: A; Starfish.EndJob('enough'); 1A 1B 1C; failed 1=1+0+0+0 Job "test", row 2
            afterRow; Starfish.EndJob('enough', false); 1A 1B 1C 2A 2B 2C; complete 2=2+0+0+0
            afterStage; Starfish.GotoStage('A'); ; failed 0=0+0+0+0 Job "test", row 2
            beforeRow; Starfish.GotoStage('D'); ; failed 0=0+0+0+0 Job "test", row 2
            """)
    void aJobThatEndsKeepsOnlyWholeRows(String when, String call, @Nullable String rows, String summary) {
        RunResult result = project.run(STAGES + onSecondRow(when, call));

        assertThat(summary(result)).startsWith(summary);
        assertThat(written()).isEqualTo(Objects.toString(rows, ""));
    }

    @Test
    void aJobThatEndsBeforeItsOriginNeedsNoFile() {
        RunResult result = project.run(STAGES.replace("in.csv", "absent.csv") + """
                operations:
                  - {when: beforeConnect, script: "Starfish.EndJob('no file today', false)"}
                  - {when: beforeDisconnect, script: "Starfish.ReturnValue += 'before'"}
                  - {when: afterDisconnect, script: "Starfish.ReturnValue += 'after'"}
                """);

        assertThat(summary(result)).isEqualTo("complete 0=0+0+0+0");
        assertThat(result.returnValue()).isEqualTo("after");
    }

    @Test
    void aMappingThatLeavesTheRowSparesItTheOtherMappings() {
        RunResult result = project.run("""
                origin: {file: in.csv}
                stages:
                  - table: t
                    map:
                      k: {script: "if (vals.k == 2) { Starfish.GotoNextRow(); return 'none' } vals.k"}
                      s: {script: "if (vals.k == 2) throw 'reached'; 'A'"}
                """);

        assertThat(summary(result)).isEqualTo("complete 3=2+1+0+0");
    }

    @Test
    void anErrorOperationSeesTheErrorAndMaySuppressIt() {
        RunResult result = project.run(STAGES + """
                operations:
                  - {when: beforeStage, stage: B, script: "if (vals.k == 2) throw new Error('no twos')"}
                  - when: onRowError
                    script: |
                      Starfish.SaveSetting("why", `${Starfish.ErrorMessage} [@@STG:0,#ID@@] @@STG:1,#Action@@`)
                      Starfish.SuppressError = true
                """);

        assertThat(summary(result)).isEqualTo("complete 3=2+1+0+0");
        assertThat(written()).isEqualTo("1A 1B 1C 3A 3B 3C");
        assertThat(project.rows("select content from etl_variable").get(0)).endsWith("no twos [] Error");
    }

    @Test
    void anErrorOperationActsOnceForEachBadRowOfADiscardedWindow() {
        project.run(STAGES + """
                operations:
                  - {when: afterRow, script: "if (vals.k != 2) throw 'odd'"}
                  - when: onRowError
                    script: |
                      Starfish.WriteFile("bad.txt", Starfish.ReadFile("bad.txt") + vals.k)
                      Starfish.SaveSetting("bad", Starfish.GetSetting("bad") + vals.k)
                onError: discardTransaction
                """);

        assertThat(written()).isEmpty();
        assertThat(project.read("files/bad.txt")).isEqualTo("13");
        assertThat(project.rows("select content from etl_variable")).containsExactly("13");
    }

    @Test
    void aScriptErrorNamesTheScriptItsLineAndTheRow() {
        project.write("check.js", "const k = vals.k\nif (k == 2) k.missing.length\n");

        assertThat(summary(project.run(STAGES + "operations: [{when: afterRow, scriptFile: check.js}]")))
                .contains("failed", "row 2 (in.csv line 3)", "check.js:2", "TypeError");
    }

    @Test
    void aSyntaxErrorIsFoundBeforeAnythingIsWritten() {
        assertThatThrownBy(() -> project.run(STAGES + "operations: [{when: afterDisconnect, script: 'let = = 1'}]"))
                .isInstanceOf(InvalidJobException.class)
                .hasMessageContaining("test.etl.yaml:6");
        assertThat(project.rows("select name from sqlite_master")).containsExactly("t");
        assertThat(written()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            scriptTimeout: 1 | while (true) {} | raise scriptTimeout
            timeout: 1 | for (;;) try { Starfish.ExecScalar('select 1') } catch (e) {} | "timeout" of 1 s
            commitCount: 5 | Starfish.WriteFile('../out.txt', 'x') | Files area
            commitCount: 5 | Starfish.GotoStage('A') | Give the loop a way out
            commitCount: 5 | Starfish.ExecSQL('commit') | controls a transaction
            onError: discardRecord | Starfish.ExecScalar('select * from absent') | no such table
            onError: discardRecord | try { Starfish.SendEmail('a@example.org', 'Hi', '') } catch (e) {} | needs a mail server
            """)
    void aScriptThatGoesTooFarFailsTheRun(String setting, String script, String error) {
        RunResult result =
                project.run(STAGES + setting + "\noperations: [{when: afterStage, script: \"" + script + "\"}]");

        assertThat(summary(result)).startsWith("failed 0=").contains("row 1", error);
        assertThat(written()).isEmpty();
        assertThat(project.folder.resolve("out.txt")).doesNotExist();
    }

    @Test
    void stoppingTheRouteCancelsAScriptThatDoesNotReturn() throws Exception {
        CountDownLatch running = new CountDownLatch(1);
        Job job = project.add(job().stage(s -> s.table("t").map("k", m -> m.script("for (;;) {}")))
                .operation(When.BEFORE_ROW, starfish -> {
                    running.countDown();
                    return null;
                })
                .build());
        Future<RunResult> result = CompletableFuture.supplyAsync(() -> project.run(job, RunOptions.DEFAULT));
        running.await();

        project.camel.getRouteController().stopRoute("etl-java");

        assertThat(summary(result.get())).startsWith("cancelled 0=").contains("the script was stopped");
    }

    @Test
    void twoMessagesAtOnceEachHaveTheirOwnScripts() throws Exception {
        project.write("lib.js", "var count = 0");
        // SQLite admits one writer, and a run whose scripts keep state is not tried again.
        try (TestDatabase db = Database.POSTGRESQL.create(project.folder);
                var template = project.camel.createProducerTemplate()) {
            Job job = project.add("""
                    connections: {destination: %s}
                    scripts: [lib.js]
                    operations: [{when: beforeRow, script: Starfish.ReturnValue = ++count}]
                    """.formatted(Json.write(db.url())));

            List<CompletableFuture<RunResult>> results = Stream.of("a", "b")
                    .map(k -> template.asyncRequestBody(
                            "etl:" + job.name(), Collections.nCopies(3, Map.of("k", k)), RunResult.class))
                    .toList();

            assertThat(results).extracting(result -> result.get().returnValue()).containsExactly("3", "3");
        }
    }

    @ParameterizedTest
    @CsvSource({"NONE, 3", "LOW, 5", "MEDIUM, 6", "HIGH, 9"})
    void eachLoggingLevelSaysMoreAndAScriptIsAlwaysHeard(Settings.Logging level, int lines) {
        PrintStream console = System.err;
        ByteArrayOutputStream log = new ByteArrayOutputStream();
        System.setErr(new PrintStream(log, true, StandardCharsets.UTF_8));
        try {
            project.run(
                    STAGES
                            + "job: heard\noperations: [{when: afterRow, script: \"Starfish.LogMessage('row ' + vals.k)\"}]",
                    RunOptions.DEFAULT.withLogging(level));
        } finally {
            System.setErr(console);
        }

        assertThat(log.toString(StandardCharsets.UTF_8).lines().filter(line -> line.contains("jobs.heard")))
                .hasSize(lines)
                .anyMatch(line -> line.endsWith("row 2"));
    }

    private JobBuilder job() {
        return Job.named("java")
                .folder(project.folder)
                .destination(project.db.url())
                .origin(o -> o.file("in.csv"));
    }

    private static String onSecondRow(String when, String call) {
        return "operations: [{when: " + when + ", script: \"if (vals.k == 2) " + call + "\"}]";
    }

    private String written() {
        return String.join(" ", project.rows("select k || s from t order by 1"));
    }
}
