package io.github.cameletl.engine;

import static io.github.cameletl.testing.TestProject.summary;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.cameletl.testing.Database;
import io.github.cameletl.testing.TestProject;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Counts statements, so that a silent fall to the careful path fails the build. */
class BatchingTest {

    private static final int ROWS = 3_000;
    private static final String ORIGIN = "origin: {file: in.csv}\n";
    private static final String CRM = ORIGIN + """
            stages:
              - {name: Account, table: account, action: upsert, match: [name], map: {name: company, n: n}}
              - name: Contact
                table: contact
                map: {account_id: {stage: Account}, email: {script: "vals.email.toLowerCase()"}, n: n}
            operations:
              - when: afterRow
                script: Starfish.XRefWrite("contacts", vals.id, Starfish.GetStageValue(1, "#ID"))
            """;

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
    @EnumSource(names = {"SQLITE", "POSTGRESQL", "MARIADB"})
    void aCopyAndAnUpsertTakeAFewStatementsForEachWindow(Database kind) {
        open(kind, 0);
        assertBatched(ORIGIN + "stages: [{table: customer}]", "complete 3000=3000+0+0+0", 15);
        project.db.execute("delete from customer where id > 1500");
        RunResult upsert = assertBatched(
                ORIGIN + "stages: [{table: customer, action: upsert, match: [id]}]", "complete 3000=3000+0+0+0", 20);
        assertThat(upsert.stages().get(0).updated()).isEqualTo(1500);
    }

    @ParameterizedTest
    @EnumSource(names = {"SQLITE", "POSTGRESQL", "MARIADB"})
    void scriptsThatReadGeneratedIdsStayBatched(Database kind) {
        open(kind, 0);
        assertBatched(CRM, "complete 3000=3000+0+0+0", 40);
        assertThat(project.db.count("account")).isEqualTo(700);
        assertThat(project.rows("select count(*) from etl_xref x, contact c where x.new_id = concat(c.id, '')"
                        + " and c.email = concat('user', x.old_id, '@example.com')"))
                .containsExactly("3000");
    }

    @ParameterizedTest
    @EnumSource(Database.class)
    void aListThatOnlyGrewStillTakesANewIdForAnOldEntry(Database kind) {
        open(kind, 0);
        project.write("in.csv", project.read("in.csv").replace("\n2500,", "\n7,"));

        assertThat(summary(project.run(CRM))).isEqualTo("complete 3000=3000+0+0+0");
        assertThat(project.db.count("etl_xref")).isEqualTo(ROWS - 1);
        assertThat(project.rows("select email from contact, etl_xref where old_id = '7' and new_id = concat(id, '')"))
                .containsExactly("user2500@example.com");
    }

    @ParameterizedTest
    @EnumSource(names = {"SQLITE", "POSTGRESQL", "MARIADB"})
    void lookupsXrefsAndComputedKeysAreFetchedForAWholeWindow(Database kind) {
        open(kind, 0);
        project.run(CRM);
        String job = ORIGIN + """
                stages:
                  - table: customer
                    action: upsert
                    match: [id]
                    map:
                      id: {script: "Number(vals.id) + 1"}
                      company: {script: "Starfish.XRefRead('contacts', vals.id)"}
                      n: {lookup: {table: account, column: id, match: {name: company}}}
                """;
        assertBatched(job, "complete 3000=3000+0+0+0", 30);
        assertThat(assertBatched(job, "complete 3000=3000+0+0+0", 40)
                        .stages()
                        .get(0)
                        .updated())
                .isEqualTo(ROWS);
    }

    @ParameterizedTest
    @EnumSource(names = {"SQLITE", "POSTGRESQL", "MARIADB"})
    void valuesThatDoNotConvertAreRejectedWithoutAStatement(Database kind) {
        open(kind, 0);
        project.write(
                "in.csv", project.read("in.csv").replace("0,5\n", "0,five\n").replace("7,5\n", "7,five\n"));
        RunResult result = assertBatched(
                ORIGIN + "stages: [{table: customer}]\nonError: discardRecord",
                "completeWithRejects 3000=2400+0+600+0",
                20);
        assertThat(result.performance().replayedRows()).isZero();
    }

    @ParameterizedTest
    @EnumSource(names = {"SQLITE", "POSTGRESQL", "MARIADB"})
    void rowsThatTheDatabaseRefusesCostAFewStatementsEach(Database kind) {
        open(kind, 100);
        RunResult result = project.run(ORIGIN + "stages: [{table: customer}]\nonError: discardRecord");

        assertThat(summary(result)).isEqualTo("completeWithRejects 3000=2970+0+30+0");
        assertThat(result.performance().statements()).isLessThan(kind == Database.POSTGRESQL ? 100 : 1000);
    }

    @Test
    void aScriptedJobRunsOnlyItsBadRowsCarefully() {
        open(Database.POSTGRESQL, 100);
        project.db.execute("alter table contact add check (n >= 0)");
        RunResult result = project.run(CRM + "onError: discardRecord");

        assertThat(summary(result)).isEqualTo("completeWithRejects 3000=2985+0+15+0");
        assertThat(result.performance().carefulRows()).isLessThan(60);
    }

    @Test
    void theServerSeesCopyAndNoInserts() {
        open(Database.POSTGRESQL, 0);
        assertBatched(ORIGIN + "stages: [{table: customer}]", "complete 3000=3000+0+0+0", 15);
        // Rows that one command wrote share its number and its transaction.
        assertThat(project.rows("select count(distinct (xmin::text, cmin::text)) from customer"))
                .containsExactly("3");
    }

    @Test
    void theResultSaysWhyAJobWasNotBatchedAndWhatToDo() {
        open(Database.POSTGRESQL, 0);
        RunResult queried = project.run(ORIGIN + """
                stages: [{table: customer, autoLink: true, map: {n: {script: "Starfish.ExecScalar('select count(*) from account')"}}}]
                """);
        assertThat(queried.performance().flushes()).containsKey("script query");
        assertThat(queried.performance().slowdowns())
                .singleElement()
                .asString()
                .contains("queried the destination", "Use an xref");

        project.db.execute(
                "create function keep() returns trigger language plpgsql as 'begin return new; end'",
                "create trigger audit before update on customer for each row execute function keep()");
        RunResult triggered = project.run(ORIGIN + "stages: [{table: customer, action: upsert, match: [id]}]");
        assertThat(triggered.performance().batchedRows()).isZero();
        assertThat(triggered.performance().slowdowns())
                .singleElement()
                .asString()
                .contains("customer", "trigger \"audit\"", "Disable");
    }

    @Test
    void theSwitchForcesTheCarefulPath() {
        open(Database.SQLITE, 0);
        Performance performance = project.run(ORIGIN + "stages: [{table: customer}]\ncareful: true")
                .performance();

        assertThat(performance.carefulRows()).isEqualTo(ROWS);
        assertThat(performance.statements()).isGreaterThan(ROWS);
    }

    private RunResult assertBatched(String job, String expected, int statementsForEachWindow) {
        RunResult result = project.run(job);
        assertThat(summary(result)).isEqualTo(expected);
        assertThat(result.performance().slowdowns()).isEmpty();
        assertThat(result.performance().batchedRows()).isGreaterThan(ROWS - 50);
        assertThat(result.performance().statements()).isLessThan(3L * statementsForEachWindow);
        return result;
    }

    /** @param badEvery every so many rows repeat a key or break a check, by turns; 0 for none */
    private void open(Database kind, int badEvery) {
        project = new TestProject(tmp, kind);
        project.db.execute(
                "create table customer (id int primary key, company varchar(40), email varchar(40), n int check (n >= 0))",
                "create table account (id " + project.db.identity() + ", name varchar(40) not null unique, n int)",
                "create table contact (id " + project.db.identity() + ", account_id bigint not null, email varchar(40),"
                        + " n int, foreign key (account_id) references account (id))");
        StringBuilder csv = new StringBuilder("id,email,company,n\n");
        for (int i = 1; i <= ROWS; i++) {
            boolean bad = badEvery > 0 && i % badEvery == 0;
            boolean repeats = bad && i % (2 * badEvery) == 0;
            csv.append(repeats ? i - 1 : i)
                    .append(",User")
                    .append(i)
                    .append("@Example.com,Company ")
                    .append(i % 700);
            csv.append(bad && !repeats ? ",-1\n" : ",5\n");
        }
        project.write("in.csv", csv.toString());
    }
}
