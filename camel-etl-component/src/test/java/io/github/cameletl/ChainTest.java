package io.github.cameletl;

import static io.github.cameletl.testing.TestProject.summary;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.cameletl.engine.RunOptions;
import io.github.cameletl.engine.RunResult;
import io.github.cameletl.engine.Status;
import io.github.cameletl.job.Job;
import io.github.cameletl.job.Operation;
import io.github.cameletl.job.Settings;
import io.github.cameletl.testing.Database;
import io.github.cameletl.testing.TestProject;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ChainTest {

    private TestProject project;

    @BeforeEach
    void open(@TempDir Path tmp) {
        project = new TestProject(tmp, Database.SQLITE);
        project.db.execute("create table t (id integer primary key, k int, v text)");
        project.write("in.csv", "k\n1\n2\n3\n");
    }

    @AfterEach
    void close() {
        project.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "connections: {state: 'jdbc:sqlite:state.db'}\n"})
    void xrefsFlagsAndVariablesLastAcrossJobsAndRuns(String state) {
        project.run(state + """
                job: first
                origin: {file: in.csv}
                stages: [{table: t, map: {k: k}, xref: {list: t, key: k}}]
                operations:
                  - {when: afterRow, script: "Starfish.XrefSetFlag('t', vals.k, vals.k != 2)"}
                  - {when: afterDisconnect, script: "Starfish.SaveSetting('runs', 'one')"}
                """);
        Job second = project.add(state + """
                job: second
                origin: {file: in.csv}
                operations:
                  - when: afterRow
                    script: Starfish.ReturnValue += `${Starfish.XRefRead("t", vals.k)}:${Starfish.XrefGetFlag("t", vals.k)} `
                  - when: beforeDisconnect
                    script: |
                      const runs = Starfish.DeleteSetting("runs")
                      Starfish.ReturnValue += runs
                      if (runs) Starfish.XrefClearFlag("t"); else Starfish.XRefClear("t")
                """);

        assertThat(Stream.generate(() -> project.run(second, RunOptions.DEFAULT).returnValue())
                        .limit(3))
                .containsExactly("1:true 2:false 3:true one", "1:false 2:false 3:false ", ":false :false :false ");
        assertThat(project.rows("select name from sqlite_master where name = 'etl_run'"))
                .hasSize(1);
    }

    @Test
    void jobsThatWouldKeepTheirXrefsApartAreRefused() {
        String job = "origin: {file: in.csv}\nstages: [{table: t, xref: {list: t, key: k}}]\n";
        project.write("other.etl.yaml", job + "connections: {destination: 'jdbc:sqlite:other.db'}");

        assertThatThrownBy(() -> project.add(job)).hasMessageContainingAll("other.db", "\"state\"");
    }

    @Test
    void aChainSharesItsLookupCacheAndArgumentAndGivesTheLastReturnValue() {
        project.write("second.etl.yaml", """
                origin: {file: in.csv}
                operations:
                  - when: afterDisconnect
                    script: |
                      Starfish.ReturnValue = ["@@VAR:JobArgument@@", Starfish.TotalRows,
                          Starfish.ExecScalarCache("select count(*) from t"), Starfish.ExecScalar("select count(*) from t")].join()
                """);
        Job first = project.add("""
                origin: {file: in.csv}
                stages: [{table: t, map: {k: k}}]
                operations: [{when: beforeQuery, script: "Starfish.ReturnValue = Starfish.ExecScalarCache('select count(*) from t')"}]
                next: second
                """);

        RunResult result =
                project.run(first, RunOptions.DEFAULT.withArgument("O'Neil").withRows(2, 2));

        assertThat(result.returnValue()).isEqualTo("O'Neil,3,0,1");
        assertThat(result.chain()).map(TestProject::summary).containsExactly("complete 3=0+3+0+0");
        assertThat(project.rows("select k from t")).containsExactly("2");
        assertThat(project.run(first, RunOptions.DEFAULT).returnValue()).isEqualTo(",3,1,4");
        assertThat(project.run(first, RunOptions.DEFAULT.with(RunOptions.Flag.NO_CHAIN))
                        .chain())
                .isEmpty();
    }

    @Test
    void aChainThatFailedGoesOnAtTheJobThatHadNotFinished() {
        project.write("second.etl.yaml", "origin: {file: more.csv}\nstages: [{table: t, map: {k: k}}]");
        project.write("more.csv", "k\nfour\n");
        Job first = project.add("origin: {file: in.csv}\nstages: [{table: t, map: {k: k}}]\nnext: second");

        assertThat(summary(project.run(first, RunOptions.DEFAULT)))
                .startsWith("failed 3=3+0+0+0 Job \"second\", row 1");
        project.write("more.csv", "k\n4\n");

        assertThat(project.run(first, RunOptions.DEFAULT).status()).isEqualTo(Status.COMPLETE);
        assertThat(project.rows("select k from t")).containsExactly("1", "2", "3", "4");
    }

    @Test
    void gotoJobLoopsWithoutRepeatingTheOncePerJobOperations() {
        RunResult result = project.run("""
                origin: {file: in.csv}
                stages: [{table: t, map: {k: k, v: {script: "@@VAR:page@@"}}}]
                operations:
                  - {when: oncePerJob, script: "Starfish.SaveSetting('page', 1)"}
                  - when: afterDisconnect
                    script: |
                      const page = Number(Starfish.GetSetting("page"))
                      Starfish.SaveSetting("page", page + 1)
                      if (page < 3) Starfish.GotoJob(Starfish.JobName)
                """);

        assertThat(result.chain()).hasSize(2);
        assertThat(project.rows("select v, count(*) from t group by v")).containsExactly("1|3", "2|3", "3|3");
    }

    @ParameterizedTest
    @CsvSource({"test, Give the GotoJob loop a way out", "tset, There is no job \"tset\""})
    void gotoJobThatLeadsNowhereFailsTheChain(String next, String error) {
        Job job = Job.named("test")
                .folder(project.folder)
                .destination(project.db.url() + "?synchronous=OFF")
                .origin(o -> o.file("in.csv"))
                .operation(Operation.When.AFTER_QUERY, starfish -> {
                    starfish.GotoJob(next);
                    starfish.EndJob("next", false);
                    return null;
                })
                .logging(Settings.Logging.NONE)
                .build();

        assertThat(summary(project.run(project.add(job), RunOptions.DEFAULT)))
                .startsWith("failed")
                .contains(error);
    }
}
