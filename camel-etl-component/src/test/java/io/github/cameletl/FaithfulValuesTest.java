package io.github.cameletl;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.cameletl.engine.Status;
import io.github.cameletl.testing.Database;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Values that other loaders are known to lose or change, through whole jobs. */
class FaithfulValuesTest extends WholeJobFixture {

    private static final String INTO_T = "stages: [{table: t}]\n";
    private static final String KEEP_GOING = "onError: {action: discardRecord, rejectFile: r.csv}";

    @Test
    void aByteOrderMarkIsNoPartOfTheFirstName() {
        open("create table t (sku text, qty int)");
        project.write("in.csv", "\uFEFF\"sku\",qty\nA7,3\n");

        load("stages: [{table: t, map: {sku: sku, qty: qty}}]");

        assertThat(rows("select * from t")).isEqualTo("A7|3");
    }

    @Test
    void raggedRowsAreRejectedAndTextIsNotTrimmed() {
        open();
        project.write("in.csv", "id,name,zip\n1,Bolt, Inc,02110\n2, Nut ,00501\n3,Washer\n");

        assertThat(load("stages: [{table: t, create: true}]\n" + KEEP_GOING))
                .isEqualTo("completeWithRejects 3=1+0+2+0");
        assertThat(rows("select * from t")).isEqualTo("2| Nut |00501");
        assertThat(project.read("r.csv"))
                .containsPattern("4 fields.*expected 3: 1,Bolt, Inc,02110")
                .containsPattern("2 fields.*expected 3: 3,Washer");
    }

    @ParameterizedTest
    @EnumSource(Database.class)
    void nullEmptyTextAndTheWordNullStayApartThroughAnExport(Database kind) {
        open(kind, "create table t (id int, fax varchar(9))");
        project.write("in.csv", "id,fax\n1,\n2,\"\"\n3,NULL\n");
        load(INTO_T);

        export("select * from t order by id");
        run("origin: {file: out.csv}\nstages: [{table: t, clear: true}]");
        assertThat(rows("select * from t order by id")).isEqualTo("1|null 2| 3|NULL");

        run("origin: {file: in.csv, nullText: NULL}\nstages: [{table: t, clear: true}]");
        assertThat(rows("select * from t order by id")).isEqualTo("1|null 2| 3|null");
    }

    @Test
    void bytesOutsideTheCharsetFailWithTheirLine() throws IOException {
        open("create table t (city text)");
        Files.writeString(tmp.resolve("in.csv"), "city\nKöln\n", StandardCharsets.ISO_8859_1);

        assertThat(load(INTO_T)).startsWith("failed 0=").contains("line 2", "charset");
        run("origin: {file: in.csv, charset: windows-1252}\n" + INTO_T);

        assertThat(rows("select * from t")).isEqualTo("Köln");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            format: tsv                    | a\\tb\\n1,5\\t2        | 1,5 2
            delimiter: "~"                 | a~b\\n1~2             | 1 2
            quote: "'"                     | a,b\\n'1,5',2         | 1,5 2
            quote: none                    | a,b\\n"1",2           | "1" 2
            header: false, columns: [b, a] | 1,2                  | 2 1
            headerRow: 2                   | x,y\\na,b\\n1,2        | 1 2
            firstDataRow: 3                | a,b\\nkg,m\\n1,2       | 1 2
            nullText: "-"                  | a,b\\n-,2             | null 2
            """)
    void eachFormatOptionDecidesWhatIsLoaded(String option, String content, String expected) {
        open("create table t (a text, b text)");
        project.write("in.txt", content.translateEscapes());

        assertThat(run("origin: {file: in.txt, " + option + "}\n" + INTO_T)).isEqualTo("complete 1=1+0+0+0");
        assertThat(rows("select * from t").replace('|', ' ')).isEqualTo(expected);
    }

    @Test
    void aDecimalKeepsItsScaleAfterThousandsOfWholeNumbers() {
        open(Database.POSTGRESQL, "create table s (d decimal(12,6))");
        project.db.execute("insert into s select 5 from generate_series(1, 2000)", "insert into s values (0.004321)");

        run("origin: {query: select d from s, connection: destination}\nstages: [{table: t, create: true}]");

        assertThat(rows("select min(d), count(*) from t")).isEqualTo("0.004321|2001");
    }

    @Test
    void aNulByteRejectsOnlyItsRowUnlessItIsStripped() {
        open(Database.POSTGRESQL, "create table t (id int, memo text)");
        project.write("in.csv", "id,memo\n1,ok\n2,ab\0cd\n3,ok\n");

        assertThat(load(INTO_T + KEEP_GOING)).isEqualTo("completeWithRejects 3=2+0+1+0");
        assertThat(rows("select id from t order by id")).isEqualTo("1 3");
        assertThat(project.read("r.csv")).contains("ab\0cd", "column \"\"memo\"\"");

        load("stages: [{table: t, clear: true, autoLink: true, map: {memo: {stripNul: true}}}]");
        assertThat(rows("select memo from t order by id")).isEqualTo("ok abcd ok");
    }

    @Test
    void aWallClockTimeKeepsItsDigitsAndAnInstantItsMoment() {
        open(Database.POSTGRESQL, "create table s (wall timestamp, moment timestamptz)");
        project.db.execute("insert into s values ('2025-07-01 09:00:00.123456', '2025-07-01 09:00+02')");

        export("select * from s");
        run("origin: {file: out.csv}\nstages: [{table: via_file, create: true}]");
        run("origin: {query: select * from s, connection: destination}\nstages: [{table: direct, create: true}]");

        for (String table : List.of("via_file", "direct")) {
            assertThat(rows("select wall, moment at time zone 'UTC' from " + table))
                    .isEqualTo("2025-07-01 09:00:00.123456|2025-07-01 07:00:00");
        }
    }

    @ParameterizedTest
    @EnumSource(Database.class)
    void aTableComesBackEqualFromItsExport(Database kind) {
        String columns = " (id int, note varchar(30), price decimal(12,2), due date, ok boolean)";
        open(kind, "create table s" + columns, "create table t" + columns);
        project.db.execute("insert into s values (1, 'a,\"b\"\nc', 19.90, '2024-02-29', true),"
                + " (2, ' 日本 ', -1234567890.01, '1899-12-31', false), (3, null, null, null, null)");

        export("select * from s order by id");

        assertThat(run("origin: {file: out.csv}\n" + INTO_T)).isEqualTo("complete 3=3+0+0+0");
        assertThat(project.db.rows("select * from t order by id"))
                .isEqualTo(project.db.rows("select * from s order by id"));
    }

    @Test
    void aFileAppearsWholeOrNotAtAll() {
        open();
        project.write("out.csv", "yesterday\n");
        String job = "origin: {file: in.csv, types: {n: integer}}\nstages: [{file: out.csv}]\ncommitCount: 2";

        project.write("in.csv", "n\n1\n2\n3\nx\n");
        assertThat(project.run(job).status()).isEqualTo(Status.FAILED);
        assertThat(project.read("out.csv")).isEqualTo("yesterday\n");

        project.write("in.csv", "n\n1\n2\n3\n4\n");
        assertThat(project.run(job).status()).isEqualTo(Status.COMPLETE);
        assertThat(project.read("out.csv")).isEqualTo("n\n1\n2\n3\n4\n");
        assertThat(tmp).isDirectoryNotContaining("glob:**part*");
    }

    @Test
    void aDiscardedWindowLeavesNothingInTheFile() {
        open();
        project.write("in.csv", "n\n1\n2\n3\nx\n5\n");

        run("""
                origin: {file: in.csv, types: {n: integer}}
                stages: [{file: out.csv}]
                commitCount: 2
                onError: discardTransaction
                """);

        assertThat(project.read("out.csv")).isEqualTo("n\n1\n2\n5\n");
    }

    private void export(String query) {
        assertThat(run("origin: {query: " + query + ", connection: destination}\nstages: [{file: out.csv}]"))
                .startsWith("complete ");
    }
}
