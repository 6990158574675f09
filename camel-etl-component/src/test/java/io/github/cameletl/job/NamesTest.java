package io.github.cameletl.job;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NamesTest {

    private static final List<String> CHOICES = List.of("id", "table", "rejectFile", "stage", "stages");

    @ParameterizedTest
    @CsvSource({"ID,id", "tabel,table", "tble,table", "reject_files,rejectFile", "stage,stage", "stagess,stages"})
    void aSlipGetsTheClosestChoice(String slip, String meant) {
        assertThat(Names.suggest(slip, CHOICES)).isEqualTo("Did you mean '" + meant + "'?");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "x", "io", "colour"})
    void anotherWordGetsTheList(String word) {
        assertThat(Names.suggest(word, CHOICES)).isEqualTo("Choose from: id, table, rejectFile, stage, stages.");
    }

    @Test
    void aLongListIsCutShortAndAnEmptyOneIsSaidToBe() {
        List<String> many = IntStream.range(0, 100).mapToObj(i -> "column" + i).toList();

        assertThat(Names.suggest("x", many)).endsWith("column39 and 60 more.");
        assertThat(Names.suggest("x", List.of())).isEqualTo("There are none to choose from.");
    }
}
