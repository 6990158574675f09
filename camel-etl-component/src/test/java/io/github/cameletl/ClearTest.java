package io.github.cameletl;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.cameletl.testing.Database;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class ClearTest extends WholeJobFixture {

    private static final String OLD = "101 102 103";

    private void oldRows(Database kind) {
        open(kind, "create table t (id int primary key)", "insert into t values (101), (102), (103)");
    }

    private String reload(String clear, String onError) {
        return load("stages: [{table: t, clear: " + clear + "}]\ncommitCount: 2\nonError: " + onError);
    }

    private String ids() {
        return rows("select id from t order by id");
    }

    @ParameterizedTest
    @EnumSource(Database.class)
    void clearTrueKeepsTheOldRowsUnlessTheRunCompletes(Database kind) {
        oldRows(kind);
        project.write("in.csv", "id\n1\n2\n3\n4\nx\n6\n");

        assertThat(reload("true", "abort")).startsWith("failed 4=0+0+0+4");
        assertThat(ids()).isEqualTo(OLD);
        assertThat(reload("true", "{action: discardRecord, stopLimit: 0, rejectFile: r.csv}"))
                .startsWith("stopped 5=0+0+1+4");
        assertThat(ids()).isEqualTo(OLD);
        assertThat(project.read("r.csv")).contains("\"x\",5,rejected");
        assertThat(reload("true", "discardRecord")).isEqualTo("completeWithRejects 6=5+0+1+0");
        assertThat(ids()).isEqualTo("1 2 3 4 6");
    }

    @ParameterizedTest
    @EnumSource(Database.class)
    void clearFirstTakesEffectWithTheFirstCommit(Database kind) {
        oldRows(kind);

        project.write("in.csv", "id\nx\n2\n");
        assertThat(reload("first", "abort")).startsWith("failed 0=");
        assertThat(ids()).isEqualTo(OLD);

        project.write("in.csv", "id\n1\n2\n3\nx\n");
        assertThat(reload("first", "abort")).startsWith("failed 2=2+0+0+0");
        assertThat(ids()).isEqualTo("1 2");
    }

    @Test
    void aResumedRunDoesNotClearAgain() {
        oldRows(Database.SQLITE);
        project.write("in.csv", "id\n1\n2\n3\nx\n");
        String job = "origin: {file: in.csv}\nstages: [{table: t, clear: first}]\ncommitCount: 2";
        project.run(job);

        project.write("in.csv", "id\n1\n2\n3\n4\n");

        assertThat(project.run(job).resumed()).isTrue();
        assertThat(ids()).isEqualTo("1 2 3 4");
    }

    @Test
    void aDiscardedFirstWindowStillClears() {
        oldRows(Database.SQLITE);
        project.write("in.csv", "id\nx\n2\n101\n");

        assertThat(reload("first", "discardTransaction")).isEqualTo("completeWithRejects 3=1+0+1+1");
        assertThat(ids()).isEqualTo("101");
    }

    @ParameterizedTest
    @ValueSource(strings = {"true", "first"})
    void anOriginThatCannotBeReadClearsNothingAndOneWithNoRowsClears(String clear) {
        oldRows(Database.SQLITE);

        assertThat(reload(clear, "discardRecord")).startsWith("failed");
        for (String unreadable : List.of("", "id\n\"1\n")) {
            project.write("in.csv", unreadable);
            assertThat(reload(clear, "discardRecord")).startsWith("failed");
        }
        assertThat(ids()).isEqualTo(OLD);

        project.write("in.csv", "id\n");
        assertThat(reload(clear, "abort")).isEqualTo("complete 0=0+0+0+0");
        assertThat(ids()).isEmpty();
    }
}
