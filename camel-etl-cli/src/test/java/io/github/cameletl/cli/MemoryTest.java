package io.github.cameletl.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.cameletl.testing.Database;
import io.github.cameletl.testing.TestDatabase;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class MemoryTest extends InFolder {
    @Test
    void jobsSeeWhatTheCommandsSet() throws Exception {
        job("1,old\n");
        write(
                "people.etl.yaml",
                JOB.replace(
                        "table: person",
                        "{table: person, map: {id: id, name: {xref: names, key: name}}, xref: {list: ids, key: name}}"));

        etl("xref", "set", "names", "old", "new", "--in", folder).expect(0);
        etl("run", folder.resolve("people.etl.yaml")).expect(0);

        assertThat(sql("select name from person")).containsExactly("new");
        assertThat(etl("xref", "get", "ids", "old", "--in", folder).expect(0).out())
                .isEqualTo("1\n");
        assertThat(etl("xref", "list", "--in", folder, "--json").out())
                .isEqualTo("{\"lists\":{\"ids\":1,\"names\":1}}\n");
        assertThat(etl("xref", "delete", "ids", "old", "--in", folder, "--json").field("deleted"))
                .isEqualTo("1");
        etl("xref", "get", "ids", "old", "--in", folder).expect(1);
    }

    @Test
    void variablesSurviveAnExportAndImportExactly() throws Exception {
        write("a.etl.yaml", "origin: {file: a.csv}\nstages: [{file: b.csv}]\n");
        String odd = " {{x}};\"é\",\r\n=1\u001b";
        Path file = folder.resolve("vars.csv");
        etl("vars", "set", "odd", odd, "--in", folder).expect(0);
        etl("vars", "set", "empty", "", "--in", folder).expect(0);

        etl("vars", "export", "-o", file, "--in", folder).expect(0);
        assertThat(etl("vars", "clear", "--in", folder).out()).isEqualTo("2 deleted.\n");
        etl("vars", "import", file, "--in", folder).expect(0);

        assertThat(etl("vars", "get", "odd", "--in", folder).out()).isEqualTo(odd + "\n");
        assertThat(etl("vars", "list", "--in", folder).out()).isEqualTo("empty=\nodd= {{x}};\"é\",\\r\\n=1\\u001b\n");
        etl("vars", "delete", "odd", "--in", folder).expect(0);
        etl("vars", "get", "odd", "--in", folder).expect(1);
    }

    @ParameterizedTest
    @EnumSource(value = Database.class, names = "H2", mode = EnumSource.Mode.EXCLUDE)
    void aListOfManyPagesIsImportedWholeOrNotAtAll(Database kind) {
        String rows = IntStream.range(10_000, 21_000)
                .mapToObj(i -> i + ",n" + i + "," + (i % 2 == 0) + "\n")
                .collect(Collectors.joining());
        String csv = "old_id,new_id,flag\n" + rows;
        try (TestDatabase database = kind.create(folder)) {
            String url = database.url();
            etl("xref", "set", "a", "kept", "1", "--in", url).expect(0);

            input = csv + "last,,\n";
            assertThat(etl("xref", "import", "a", "-", "--replace", "--in", url)
                            .expect(1)
                            .err())
                    .contains("line 11002", "new_id");
            assertThat(etl("xref", "list", "a", "--in", url).out()).isEqualTo("kept -> 1\n");

            input = csv;
            etl("xref", "import", "a", "-", "--replace", "--in", url).expect(0);
            assertThat(etl("xref", "export", "a", "--in", url).expect(0).out()).isEqualTo(csv);
            assertThat((List<?>) etl("xref", "list", "a", "--in", url, "--json")
                            .json()
                            .get("entries"))
                    .hasSize(11_000);
        }
    }

    @Test
    void refusesWhatCannotBeStoredAndAnUnclearHome() throws Exception {
        write("a.etl.yaml", JOB);
        input = "from,to\n1,2\n";
        assertThat(etl("xref", "import", "a", "-", "--in", folder).expect(1).err())
                .contains("old_id,new_id");
        assertThat(etl("vars", "set", "n".repeat(129), "1", "--in", folder)
                        .expect(1)
                        .err())
                .contains("limit 128");
        assertThat(files()).containsExactly("a.etl.yaml");

        write("b.etl.yaml", JOB.replace("people.db", "other.db"));
        assertThat(etl("vars", "list", "--in", folder).expect(2).err()).contains("people.db", "other.db", "--in");
    }
}
