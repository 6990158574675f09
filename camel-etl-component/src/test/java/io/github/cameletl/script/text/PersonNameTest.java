package io.github.cameletl.script.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.cameletl.engine.RowFault;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PersonNameTest {

    private static final List<String> PARTS = List.of("Title", "First", "Middle", "Last", "Pedigree", "Degree");

    @ParameterizedTest
    @CsvSource(delimiter = '>', quoteCharacter = '`', textBlock = """
            Ada Lovelace                            > |Ada||Lovelace||
            Cher                                    > |Cher||||
            Dr. Watson                              > Dr.|||Watson||
            Rev. Dr. Martin Luther King, Jr., Ph.D. > Rev. Dr.|Martin|Luther|King|Jr.|Ph.D.
            Mr. and Mrs. Tom Baker                  > Mr. and Mrs.|Tom||Baker||
            Johannes Diderik van der Waals          > |Johannes|Diderik|van der Waals||
            Mr. van der Waals                       > Mr.|||van der Waals||
            Van Morrison                            > |Van||Morrison||
            John Ben Shepperd                       > |John|Ben|Shepperd||
            David ben Gurion                        > |David||ben Gurion||
            José Ortega y Gasset                    > |José||Ortega y Gasset||
            Edwin "Buzz" Aldrin                     > |Edwin||Aldrin||
            Sean (Big Sean) O'Neil-D'Arcy III       > |Sean||O'Neil-D'Arcy|III|
            Bill 'Red' O'Hara                       > |Bill||O'Hara||
            J. R. R. Tolkien                        > |J.|R. R.|Tolkien||
            M.S. Swaminathan                        > |M.S.||Swaminathan||
            Yo Yo Ma                                > |Yo|Yo|Ma||
            Ann Lee MA                              > |Ann||Lee||MA
            Ann Lee, MD, FRCS                       > |Ann||Lee||MD, FRCS
            Ann Lee, MD PhD                         > |Ann||Lee||MD, PhD
            MISS IRIS IVY SMITH II                  > MISS|IRIS|IVY|SMITH|II|
            Henry Ford V                            > |Henry||Ford|V|
            Ford, Henry V                           > |Henry|V|Ford||
            Salinger, J.D.                          > |J.D.||Salinger||
            Ewing, J.R.                             > |J.R.||Ewing||
            King Jr., Dr. Martin Luther             > Dr.|Martin|Luther|King|Jr.|
            de la Cruz, Ana Maria, MD               > |Ana|Maria|de la Cruz||MD
            Beethoven, Ludwig van                   > |Ludwig||van Beethoven||
            ` , `                                   > |||||
            """)
    void splitsANameIntoItsParts(String name, String expected) {
        assertThat(PARTS.stream().map(part -> PersonName.part(name, part)).collect(Collectors.joining("|")))
                .isEqualTo(expected);
    }

    @Test
    void takesThePartInAnyCaseAndListsThePartsForAnUnknownOne() {
        assertThat(PersonName.part("Ada\u00a0King  Lovelace", "MIDDLE")).isEqualTo("King");
        assertThatThrownBy(() -> PersonName.part("Ada", "Surname"))
                .isInstanceOf(RowFault.class)
                .hasMessageContaining("Title, First, Middle, Last");
    }

    @Test
    void refusesATextFarTooLongForAName() {
        assertThatThrownBy(() -> PersonName.part("a ".repeat(501), "Last")).hasMessageContaining("limit 1000");
    }

    @Test
    void putsEveryWordInExactlyOnePart() {
        List<String> words = List.of("Dr.", "Ann", "Lee", "van", "ben", "y", "Jr.", "V", "MD", "PhD", "J.", "&", ",");
        Random random = new Random(1);
        for (int i = 0; i < 3000; i++) {
            String name = random.ints(1 + random.nextInt(7), 0, words.size())
                    .mapToObj(words::get)
                    .collect(Collectors.joining(" "));
            assertThat(PARTS.stream().flatMap(part -> words(PersonName.part(name, part))))
                    .as(name)
                    .containsExactlyInAnyOrderElementsOf(words(name).toList());
        }
    }

    /** The score in docs/names.md. */
    @Test
    void agreesWithTheNamesOfHumanNameParser() throws IOException {
        Path data = Path.of(System.getProperty("etl.root"))
                .resolveSibling("shared/data/names-humannameparser/testNames.txt");
        assumeTrue(Files.exists(data));
        List<String> lines = Files.readAllLines(data);
        List<String> misses = new ArrayList<>();
        for (String line : lines) {
            String[] cells = Arrays.stream((line + "||").split("\\|", -1))
                    .map(String::strip)
                    .toArray(String[]::new);
            boolean initial = !cells[1].isEmpty();
            List<String> expected = List.of(
                    cells[7],
                    initial ? cells[1] : cells[2],
                    initial ? cells[2] + " " + cells[4] : cells[4],
                    cells[5],
                    cells[6] + " " + cells[8]);
            List<String> parts =
                    PARTS.stream().map(part -> PersonName.part(cells[0], part)).toList();
            List<String> actual = new ArrayList<>(parts.subList(0, 4));
            actual.add(parts.get(4) + " " + parts.get(5));
            if (!split(actual).equals(split(expected))) {
                misses.add(cells[0] + " gave " + actual + ", not " + expected);
            }
        }
        assertThat(lines).hasSize(35);
        assertThat(misses).isEmpty();
    }

    private static List<List<String>> split(List<String> parts) {
        return parts.stream().map(part -> words(part).toList()).toList();
    }

    private static Stream<String> words(String text) {
        return Pattern.compile("[ ,]+").splitAsStream(text).filter(word -> !word.isEmpty());
    }
}
