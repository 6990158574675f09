package io.github.cameletl.recovery;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.cameletl.testing.Database;
import io.github.cameletl.value.Json;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What MariaDB and its driver would change without a word. */
class MariaDbValuesTest extends ProjectFixture {

    private static final String LENIENT = "\nonError: {action: discardRecord}";

    @BeforeEach
    void openMariaDb() {
        open(Database.MARIADB);
    }

    @Test
    void aTinyIntegerIsNoBoolean() {
        project.db.execute(
                "create table s (id int, n tinyint(1))", "insert into s values (1, 0), (2, 1), (3, 3), (4, -1)");

        run("origin: {query: select * from s, connection: destination}\nstages: [{table: t}]");

        assertThat(project.rows("select n from t order by id")).containsExactly("0", "1", "3", "-1");
    }

    @Test
    void aZeroDateIsRejectedOrNullIfAskedAndATinyYearStays() {
        project.db.execute(
                "set sql_mode = ''",
                "create table s (id int, d date not null)",
                "insert into s values (1, '2020-06-01'), (2, '0000-00-00'), (3, '0007-05-01')",
                "create table d (id int, d date)");
        String job = "origin: {query: select * from s, connection: destination}\nstages: [{table: d, clear: true}]"
                + LENIENT;

        assertThat(run(job)).isEqualTo("completeWithRejects 3=2+0+1+0");
        assertThat(run(job.replace("true}", "true, map: {id: id, d: {zeroDateAsNull: true}}}")))
                .startsWith("complete 3=3");
        assertThat(project.rows("select cast(d as char) from d order by id"))
                .containsExactly("2020-06-01", "null", "0007-05-01");
    }

    @Test
    void anUpsertDoesNotHitARecordThroughAnotherUniqueKey() {
        project.db.execute(
                "create table c (id int primary key, tax_no varchar(9) unique, name varchar(9))",
                "insert into c values (1, 'T9', 'Alpha')");
        project.write("in.csv", "id,tax_no,name\n2,T9,Beta\n");

        assertThat(run("origin: {file: in.csv}\nstages: [{table: c, action: upsert, match: [id]}]" + LENIENT))
                .isEqualTo("completeWithRejects 1=0+0+1+0");
        assertThat(project.rows("select * from c")).containsExactly("1|T9|Alpha");
    }

    @Test
    void nothingIsCutEvenWithoutStrictMode() {
        project.db.execute("create table c (code varchar(4), n int)");
        project.write("in.csv", "code,n\nABCDEFG,1\nA,12x\nB,2\n");
        String lax =
                "connections: {destination: " + Json.write(project.db.url() + "&sessionVariables=sql_mode=''") + "}\n";

        assertThat(run(lax + "origin: {file: in.csv}\nstages: [{table: c}]" + LENIENT))
                .isEqualTo("completeWithRejects 3=1+0+2+0");
        assertThat(project.rows("select * from c")).containsExactly("B|2");
    }
}
