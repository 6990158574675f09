package io.github.cameletl;

import static io.github.cameletl.testing.TestProject.summary;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.cameletl.engine.RunOptions;
import io.github.cameletl.engine.RunResult;
import io.github.cameletl.job.Job;
import io.github.cameletl.job.Operation.When;
import io.github.cameletl.job.RowScript;
import io.github.cameletl.testing.Database;
import io.github.cameletl.testing.TestProject;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MappingsTest {

    private TestProject project;

    @BeforeEach
    void open(@TempDir Path tmp) {
        project = new TestProject(tmp, Database.SQLITE);
        project.db.execute(
                "create table t (k int, v text)",
                "create table users (id int, code text)",
                "insert into users values (7, 'a'), (8, 'twice'), (9, 'twice')");
        project.write("in.csv", "k,code\n1,a\n2,\n3,zz\n");
    }

    @AfterEach
    void close() {
        project.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            field: code; 1|a 2|null 3|zz;
            field: code, default: d; 1|a 2|d 3|zz;
            value: "{{p}}"; 1|P 2|P 3|P;
            counter: {start: 10, step: 5}; 1|10 2|15 3|20;
            script: "vals.code?.toUpperCase()", default: d; 1|A 2|d 3|ZZ;
            field: code, values: {a: one}; 1|one 2|null; is not among
            field: code, values: {a: one}, default: d; 1|one 2|d 3|d;
            xref: users, key: code; 1|7 2|null; has no entry
            xref: users, key: code, default: d; 1|7 2|d 3|d;
            xref: users, key: code, default: null; 1|7 2|null 3|null;
            xref: users, key: code, skipIfBlank: true; 1|7;
            lookup: {table: users, column: id, match: {code: code}}; 1|7 2|null; has no record
            lookup: {table: users, column: id, match: {code: code}, cache: true}, default: d; 1|7 2|d 3|d;
            """)
    void aMissingValueRejectsItsRowUnlessTheMappingHasADefault(String mapping, String rows, @Nullable String error) {
        RunResult result = project.run("""
                parameters: {p: P}
                origin: {file: in.csv}
                stages: [{table: t, map: {k: k, v: {%s}}}]
                operations: [{when: oncePerJob, script: "Starfish.XRefWrite('users', 'a', 7)"}]
                onError: {action: discardRecord, rejectFile: rejects.csv}
                """.formatted(mapping));

        assertThat(project.rows("select * from t")).containsExactly(rows.split(" "));
        assertThat(result.rejected()).isEqualTo(error == null ? 0 : 1);
        if (error != null) {
            assertThat(project.read("rejects.csv")).contains(error, "zz", "default");
        }
    }

    @Test
    void aLookupNeverGuessesBetweenRecords() {
        project.write("in.csv", "code\ntwice\n");

        assertThat(summary(project.run("""
                origin: {file: in.csv}
                stages: [{table: t, map: {v: {lookup: {table: users, column: id, match: {code: code}}, default: d}}}]
                """))).contains("failed", "row 1", "column \"v\"", "several records");
    }

    @Test
    void aCounterThatOverflowsRejectsItsRow() {
        String job = "origin: {file: in.csv}\nstages: [{table: t, map: {v: {counter: {start: %s}}}}]";

        assertThat(summary(project.run(job.formatted(Long.MAX_VALUE)))).contains("failed", "row 2", "64 bits");
    }

    @Test
    void nowIsOneMomentForTheWholeRun() {
        project.run("origin: {file: in.csv}\nstages: [{table: t, map: {v: {now: true}}}]");

        assertThat(project.rows("select count(v), count(distinct v) from t")).containsExactly("3|1");
    }

    @Test
    void largeIntegersKeepEveryDigitAndANumberFindsTheXrefOfItsText() {
        project.write("in.csv", "id\n9007199254740993\n");

        project.run("""
                origin: {file: in.csv, types: {id: integer}}
                operations:
                  - when: beforeRow
                    script: Starfish.XRefWrite("big", vals.id, 4400000000123); Starfish.XRefWrite("big", 7, "seven")
                stages:
                  - {table: t, map: {v: {script: 4400000000123}}}
                  - {table: t, map: {v: {xref: big, key: id}}}
                  - {table: t, map: {v: {script: "Starfish.XRefRead('big', '7')"}}}
                """);

        assertThat(project.rows("select v from t")).containsExactly("4400000000123", "4400000000123", "seven");
        assertThat(project.rows("select old_id from etl_xref order by 1")).containsExactly("7", "9007199254740993");
    }

    @Test
    void scriptedVariablesAndSharedScriptsReachEveryScript() {
        project.write("lib.js", "function tag(text) { return `<${text}>` }");

        project.run("""
                origin: {file: in.csv}
                scripts: [lib.js]
                operations:
                  - {when: beforeQuery, variable: top, script: "Starfish.ExecScalar('select max(id) from users')"}
                  - when: beforeRow
                    variable: next
                    script: function scriptedVariable() { return @@VAR:top@@ + Number(vals.k) }
                stages: [{table: t, map: {v: {script: "tag('@@VAR:next@@')"}}}]
                """);

        assertThat(project.rows("select v from t")).containsExactly("<10>", "<11>", "<12>");
    }

    @Test
    void lambdasAndBeansStandWhereverScriptsDo() {
        project.camel.getRegistry().bind("owner", (RowScript)
                starfish -> starfish.SmartLookup("users", "id", "code = '@@ORG:code@@'"));
        Job job = Job.named("java")
                .folder(project.folder)
                .destination(project.db.dataSource())
                .origin(o -> o.file("in.csv"))
                .stage(s -> s.table("t")
                        .condition(starfish -> !starfish.Origin("code").isEmpty())
                        .map("k", m -> m.script(starfish -> Integer.parseInt(starfish.CurrentRow()) * 2))
                        .map("v", m -> m.bean("owner")))
                .operation(When.AFTER_ROW, starfish -> {
                    starfish.ReturnValue(starfish.ReturnValue() + starfish.GetStageValue(0, "#Action"));
                    return null;
                })
                .build();

        RunResult result = project.run(project.add(job), RunOptions.DEFAULT);

        assertThat(project.rows("select * from t")).containsExactly("2|7", "6|");
        assertThat(result.returnValue()).isEqualTo("InsertSkipInsert");
    }

    @Test
    void aRepeatStageWalksNestedRecordsAndAQueueStageGathersThem() {
        project.db.execute(
                "create table head (id integer primary key, k int)",
                "create table line (head int, sku text, qty int, owner int)");
        project.write("in.csv", """
                k,lines
                1,"[{""sku"":""A"",""qty"":2,""code"":""a""},{""sku"":""B""}]"
                2,
                3,"[{""sku"":""C"",""qty"":1},{""sku"":""D"",""qty"":""x""}]"
                """);

        RunResult result = project.run("""
                origin: {file: in.csv}
                operations: [{when: beforeRow, script: "Starfish.SetQueuedJSON(vals.lines, 'lines')"}]
                stages:
                  - {table: head, map: {k: k}}
                  - table: line
                    repeat: lines
                    map:
                      head: {stage: head}
                      sku: {queued: sku}
                      qty: {queued: qty, default: 1}
                      owner: {lookup: {table: users, column: id, match: {code: code}}}
                  - {queue: skus, repeat: lines, map: {s: {script: "Starfish.Queued('sku')"}}}
                  - {table: t, map: {k: k, v: {script: "Starfish.GetQueuedJSON('skus')"}}}
                onError: discardRecord
                """);

        assertThat(summary(result)).isEqualTo("completeWithRejects 3=2+0+1+0");
        assertThat(project.rows("select k, sku, qty, owner from head left join line on head = id order by k, sku"))
                .containsExactly("1|A|2|7", "1|B|1|null", "2|null|null|null");
        assertThat(project.rows("select * from t")).containsExactly("1|[{\"s\":\"A\"},{\"s\":\"B\"}]", "2|[]");
    }

    @Test
    void aTokenIsOnlyEverAValue() {
        List<String> texts = List.of("O'Neil", "'; drop table t; --", "\");EndJob(\"", "@@ORG:k@@ {{p}}");
        project.write(
                "in.csv",
                texts.stream()
                        .map(text -> "1,\"" + text.replace("\"", "\"\"") + "\"\n")
                        .collect(Collectors.joining("", "k,code\n", "")));

        RunResult result = project.run("""
                origin: {file: in.csv}
                operations:
                  - when: beforeRow
                    script: Starfish.ExecSQL("insert into users values (100, '@@ORG:code@@')")
                stages:
                  - table: t
                    map:
                      k: {script: "Starfish.SmartLookup('users', 'count(*)', `code = '@@ORG:code@@'`)"}
                      v: {script: '"@@ORG:code@@"'}
                """);

        assertThat(summary(result)).isEqualTo("complete 4=4+0+0+0");
        assertThat(project.rows("select v from t where k = 1")).isEqualTo(texts);
    }
}
