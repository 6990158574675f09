package io.github.cameletl;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.cameletl.engine.RunResult;
import io.github.cameletl.testing.Database;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LinkingTest extends WholeJobFixture {

    @Test
    void namesLinkWhateverTheirCaseAndSeparators() {
        open("create table t (item_id int, countryname text, zip_code text, kind text default 'plain')");
        project.write("in.csv", "zip-code,ITEM ID,Country Name,remark\n00501,1,Isen,none\n");

        RunResult result = project.run("origin: {file: in.csv}\nstages: [{table: t}]");

        assertThat(rows("select * from t")).isEqualTo("1|Isen|00501|plain");
        assertThat(result.unusedFields()).containsExactly("remark");
    }

    @Test
    void aFieldAndAColumnThatAreBothLeftOverStopTheJobUntilItSettlesThem() {
        open("create table t (id int, phone text)");
        project.write("in.csv", "id,tel\n1,555\n");

        assertThat(load("stages: [{table: t}]")).startsWith("failed 0=").contains("[tel]", "[phone]", "ignore");
        assertThat(project.db.count("t")).isZero();

        load("stages: [{table: t, ignore: tel}]");
        load("stages: [{table: t, ignore: phone}]");
        load("stages: [{table: t, autoLink: true, map: {phone: tel}}]");
        load("stages: [{table: t, map: {phone: tel}}]");
        assertThat(rows("select * from t")).isEqualTo("1|null 1|null 1|555 null|555");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a,b                     | {table: t}                             | is named like a column
            id,First Name,FIRSTNAME | {table: t}                             | First Name and FIRSTNAME both fit
            first_name              | {table: t}                             | [id] need a value
            id                      | {table: t, map: {id: idd}}             | no field "idd"
            id                      | {table: t, map: {id: id, frist_name: id}} | Did you mean
            id                      | {table: t, map: {id: id, twice: id}}   | computed by the database
            id                      | {table: n, create: true, ignore: id}   | would have no column
            """)
    void aLinkThatCannotBeRightIsRefusedBeforeAnyWrite(String header, String stage, String message) {
        open("create table t (id int not null, first_name text, twice int as (id * 2))");
        input(header, 1, i -> header.replaceAll("[^,]+", "1"));

        assertThat(load("stages: [" + stage + "]")).startsWith("failed 0=").contains(message);
        assertThat(project.db.count("t")).isZero();
    }

    @Test
    void mappingOrIgnoringAFieldDoesNotDropAnotherThatIsSpeltAlike() {
        open();
        project.write("in.csv", "user id,user_id\n1,2\n");

        load("stages: [{table: t, create: true, autoLink: true, map: {owner: user_id}}]");

        assertThat(rows("select * from t")).isEqualTo("1|2");
        assertThat(rows("select owner from t")).isEqualTo("2");

        load("stages: [{file: out.csv, ignore: user_id}]");
        assertThat(project.read("out.csv")).isEqualTo("user id\n1\n");
    }

    @Test
    void aMappingsDateFormatGivesACreatedColumnItsType() {
        open();
        project.write("in.csv", "due\n01/02/2024\n");

        load("stages: [{table: t, create: true, map: {due: {dateFormat: dd/MM/yyyy}}}]");

        assertThat(rows("select due, type from t, pragma_table_info('t')")).isEqualTo("2024-02-01|DATE");
    }

    @Test
    void constantsTheStartTimeAndCountersFillColumns() {
        open();
        input("name", 3, i -> "n" + i);
        Instant before = Instant.now().minusSeconds(1);

        load("""
                commitCount: 2
                stages:
                  - table: t
                    create: true
                    autoLink: true
                    map: {zip: {value: 00501}, line: {counter: {start: 10, step: 5}}, loaded: {now: true}}
                """);

        assertThat(rows("select name, zip, line from t")).isEqualTo("n1|00501|10 n2|00501|15 n3|00501|20");
        assertThat(Instant.parse(rows("select distinct loaded from t"))).isAfter(before);
    }

    @Test
    void aCreatedTableFitsTheLastRowToo() {
        open(Database.POSTGRESQL);
        input("zip,amount,n", 2001, i -> i <= 2000 ? "12345,5," + i : "00501,0.004321," + i);

        assertThat(load("stages: [{table: t, create: true}]")).isEqualTo("complete 2001=2001+0+0+0");
        assertThat(rows("select zip, amount, pg_typeof(n) from t where n = 2001"))
                .isEqualTo("00501|0.004321|bigint");
    }
}
