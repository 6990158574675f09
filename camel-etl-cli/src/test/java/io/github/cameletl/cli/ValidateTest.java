package io.github.cameletl.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ValidateTest extends InFolder {
    @Test
    void aValidFolderIsLeftAsItWas() throws Exception {
        write("a.etl.yaml", JOB + "next: b\n");
        write("b.etl.yaml", JOB.replace("jdbc:sqlite:people.db", "{{env:ETL_TEST_UNSET}}"));

        Outcome check = etl("validate", folder).expect(0);

        assertThat(check.out()).contains("a.etl.yaml: valid", "people.csv is not there yet", "{{env:ETL_TEST_UNSET}}");
        assertThat(files()).containsExactly("a.etl.yaml", "b.etl.yaml");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "{file: a.csv, charset: klingon}|klingon",
                "{file: a.csv, format: cvs}|cvs",
                "{file: a.csv, locale: 'no such'}|no such",
                "{file: a.csv, timeZone: Mars/Base}|Mars/Base",
                "{file: '{{inptu}}'}|inptu"
            })
    void findsAWrongOriginOption(String origin, String word) throws Exception {
        Path job = write("a.etl.yaml", JOB.replace("{file: \"{{input}}\"}", origin));

        assertThat(etl("validate", job).expect(2).err()).contains("a.etl.yaml", word);
    }

    @Test
    void reportsEveryJobsMistakesAtOnce() throws Exception {
        write("a.etl.yaml", JOB + "next: nowhere\noperations:\n  - {when: afterRow, script: 'if ('}\n");
        write("b.etl.yaml", JOB + "comitCount: 5\n");

        Outcome check = etl("validate", folder, "--json").expect(2);

        assertThat(check.field("valid")).isEqualTo("false");
        assertThat(check.field("error").lines()).hasSize(3);
        assertThat(check.field("error")).contains("nowhere", "commitCount");
    }

    @Test
    void refusesAnUnknownParameterAndAFolderWithoutJobs() throws Exception {
        assertThat(etl("validate", folder).expect(2).err()).contains("no *.etl.yaml");
        assertThat(etl("validate", write("a.etl.yaml", JOB), "-p", "inptu=x")
                        .expect(2)
                        .err())
                .contains("inptu");
    }
}
