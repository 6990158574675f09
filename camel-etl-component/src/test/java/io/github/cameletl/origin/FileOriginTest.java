package io.github.cameletl.origin;

import static io.github.cameletl.origin.Reading.CONTEXT;
import static io.github.cameletl.origin.Reading.file;
import static io.github.cameletl.origin.Reading.row;
import static io.github.cameletl.origin.Reading.rows;
import static io.github.cameletl.origin.Reading.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.cameletl.engine.Row;
import io.github.cameletl.engine.RowSource;
import io.github.cameletl.engine.Rows;
import io.github.cameletl.job.EtlException;
import io.github.cameletl.job.Format;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FileOriginTest {

    @TempDir
    Path folder;

    private List<Object> read(String text, String... options) {
        return table(file(folder, text, options));
    }

    private void assertRefused(String text, String message, String... options) {
        assertThatThrownBy(() -> read(text, options))
                .isInstanceOf(EtlException.class)
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "sku,qty\nA7,3\nB8,4",
                "\uFEFF\"sku\",qty\nA7,3\nB8,4\n",
                "sku;qty\r\nA7;3\r\nB8;4\r\n",
                "sku\tqty\rA7\t3\rB8\t4\r",
                "sku|qty\nA7|3\r\nB8|4\r",
                "\"sku\";\"qty\"\n\"A7\";\"3\"\n\"B8\";\"4\"\n",
                "sep=:\nsku:qty\nA7:3\nB8:4\n",
                "\uFEFF\"sep=;\"\r\nsku;qty\nA7;3\nB8;4\n",
                "\n,\nsku,qty\n\nA7,3\n,\n  \n,,,\nB8,4\n\n\n",
                " sku\u00A0, qty \nA7,3\nB8,4\n",
                "sku,qty,,\nA7,3,,\nB8,4\n",
                "Stock\nsku,qty\nA7,3\nB8,4\n",
                "Stock list;\nMarch;\n;\nsku;qty\nA7;3\nB8;4\n",
                "Stock, March\nsku;qty\nA7;3\nB8;4\n"
            })
    void readsAFileHoweverItWasSaved(String text) {
        assertThat(read(text)).containsExactly(row("sku", "qty"), row("A7", "3"), row("B8", "4"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"})
    void aByteOrderMarkNamesTheCharset(String charset) {
        byte[] bytes = "\uFEFFcity\nKöln\n".getBytes(Charset.forName(charset));
        assertThat(table(file(folder, bytes, "charset", "windows-1252"))).containsExactly(row("city"), row("Köln"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r", "\r\n"})
    void badBytesFailAtTheirLineAfterTheRowsBeforeThem(String end) {
        byte[] bytes = ("city" + end + ("Bonn" + end).repeat(30_000) + "Überlingen" + end)
                .getBytes(StandardCharsets.ISO_8859_1);
        try (Rows rows = file(folder, bytes).open()) {
            assertThat(Stream.generate(rows::next).limit(30_000)).allMatch(row -> "Bonn".equals(row.values()[0]));
            assertThatThrownBy(rows::next)
                    .hasMessageStartingWith("in.csv line 30002: the bytes are not UTF-8")
                    .hasMessageContaining("\"charset\"");
        }
        assertThat(table(file(folder, bytes, "charset", "windows-1252"))).endsWith(row("Überlingen"));
    }

    @Test
    void aFileCutInsideACharacterOrWithoutItsMarkIsRefused() {
        assertThatThrownBy(() -> table(file(folder, new byte[] {'a', '\n', 'b', (byte) 0xC3})))
                .hasMessageContaining("line 2: the bytes");
        assertThatThrownBy(() -> table(file(folder, "a,b\n1,2\n".getBytes(StandardCharsets.UTF_16LE))))
                .hasMessageContaining("\"charset\"");
    }

    @Test
    void aRowKnowsTheLineWhereItStarts() {
        List<Row> rows = rows(file(folder, "sep=,\nDocks\nid,addr\n1,\"Dock 4\r\nGate B\"\n2,x\n\n3,y"));
        assertThat(rows).extracting(Row::line).containsExactly(4L, 6L, 8L);
        assertThat(rows.get(0).values()).containsExactly("1", "Dock 4\r\nGate B");
    }

    @Test
    void raggedRowsHaveAFaultAndNothingIsTrimmed() {
        RowSource source =
                file(folder, "id,name,zip\n1,Bolt, Inc,02110\n2, Nut ,00501\n3,Washer\n4,Pin, Ltd,\n5,a\0b,\n");
        assertThat(table(source))
                .containsExactly(
                        row("id", "name", "zip"),
                        "4 fields separated by \",\", expected 3: 1,Bolt, Inc,02110",
                        row("2", " Nut ", "00501"),
                        "2 fields separated by \",\", expected 3: 3,Washer",
                        "4 fields separated by \",\", expected 3: 4,Pin, Ltd,",
                        row("5", "a\0b", null));
        assertThat(rows(source)).allMatch(row -> row.values().length == 3);
    }

    @Test
    void dataUnderAnUnnamedColumnDoesNotVanish() {
        assertThat(read("a,b,\nx,n/a,z\ny,2,\nw,3,\n"))
                .containsExactly(
                        row("a", "b"),
                        "3 fields separated by \",\", but the header names only 2: x,n/a,z",
                        row("y", "2"),
                        row("w", "3"));
        assertThat(read(",a\nr1,NA\nr2,5\nr3,6\n")).startsWith(row("FIELD0", "a"), row("r1", "NA"));
    }

    @Test
    void nullEmptyTextAndTheNullTextStayApart() {
        String text = "id,fax\n1,\n2,\"\"\n3,NULL\n\"4\"\"\" ,\"NULL\"\nNULL,NULL\n";
        assertThat(read(text))
                .containsExactly(
                        row("id", "fax"),
                        row("1", null),
                        row("2", ""),
                        row("3", "NULL"),
                        row("4\"", "NULL"),
                        row("NULL", "NULL"));
        assertThat(read(text, "nullText", "NULL"))
                .containsExactly(
                        row("id", "fax"),
                        row("1", null),
                        row("2", ""),
                        row("3", null),
                        row("4\"", "NULL"),
                        row(null, null));
    }

    @Test
    void inOneColumnABlankLineIsNullUnlessAMarkerIs() {
        assertThat(read("a\nx;y\n\n \nz\n"))
                .containsExactly(row("a"), row("x;y"), row((Object) null), row(" "), row("z"));
        assertThat(read("a\nx\n\n-\n\n", "nullText", "-")).containsExactly(row("a"), row("x"), row((Object) null));
    }

    @Test
    void eachOptionChangesHowTheFileIsRead() {
        assertThat(read("a~|~b,c\n1~|~2,3\n", "delimiter", "~|~")).containsExactly(row("a", "b,c"), row("1", "2,3"));
        assertThat(read("a,b\tc\n1,2\t3\n", "delimiter", "\\t")).containsExactly(row("a,b", "c"), row("1,2", "3"));
        assertThat(read("a,b\tc\n1,2\t3\n", "format", "tsv")).containsExactly(row("a,b", "c"), row("1,2", "3"));
        assertThat(read("a,b\n'1,5',\"\n", "quote", "'")).containsExactly(row("a", "b"), row("1,5", "\""));
        assertThat(read("a,b\n\"1,\n", "quote", "")).containsExactly(row("a", "b"), row("\"1", null));
        assertThat(read("\n1,2\n3,4\n", "header", "false"))
                .containsExactly(row("FIELD0", "FIELD1"), row("1", "2"), row("3", "4"));
        assertThat(read("1,5;2,5\n", "header", "false", "columns", "x,y"))
                .containsExactly(row("x", "y"), row("1,5", "2,5"));
        assertThat(read("a,a\n1,2\n", "headerRow", "1", "columns", "x,y"))
                .containsExactly(row("x", "y"), row("1", "2"));
        assertThat(read("\"odd,x,y\na,b\n1,2\n", "headerRow", "2")).containsExactly(row("a", "b"), row("1", "2"));
        assertThat(read("a,b\n\"kg,m\n1,2\n", "firstDataRow", "3")).containsExactly(row("a", "b"), row("1", "2"));
        assertThat(read("a,b\n1,2\n", "headerRow", "1", "firstDataRow", "1"))
                .containsExactly(row("a", "b"), row("1", "2"));
        assertThat(read("x\n1,2\n", "header", "false", "firstDataRow", "2"))
                .containsExactly(row("FIELD0", "FIELD1"), row("1", "2"));
    }

    @Test
    void optionsThatCannotWorkAreRefused() {
        assertRefused("a\n", "\"cvs\" is not a known format", "format", "cvs");
        assertRefused("a\n", "\"charset\" is \"ansi\"", "charset", "ansi");
        assertRefused("a\n", "\"quote\" must be one character", "quote", "''");
        assertRefused("a\n", "\"delimiter\" must be", "delimiter", "");
        assertRefused("a\n", "nothing from line 9 on", "headerRow", "9");
        assertRefused("1,2\n", "Set \"header\" to false if it is data", "columns", "x,y");
    }

    @Test
    void aTitleAboveATableOfTextIsPassedOver() {
        for (String title : List.of("Our people\n\n", "People,,\n", "Our people\n", "# Source: HR\n", "# People\n\n")) {
            assertThat(read(title + "name,city,land\nAnn,Bonn,DE\n"))
                    .containsExactly(row("name", "city", "land"), row("Ann", "Bonn", "DE"));
        }
        assertThat(read("# Source: HR\nname,city\nAnn,Bonn\n"))
                .containsExactly(row("name", "city"), row("Ann", "Bonn"));
        assertThat(read("In,,Out,\na,b,c,d\n1,2,3,4\n"))
                .containsExactly(row("a", "b", "c", "d"), row("1", "2", "3", "4"));
        assertThat(read("Date:,2026-03-01\nname,city,age\nAnn,Bonn,7\n"))
                .containsExactly(row("name", "city", "age"), row("Ann", "Bonn", "7"));
    }

    @Test
    void aDataRowIsNeverTakenForTheHeader() {
        assertThat(read("first,age\nAnn,Lee,unknown\nBob,Ray,5\nCy,Day,6\n"))
                .hasSize(4)
                .startsWith(row("first", "age"));
        assertThat(read("full name\nAnn,B,Lee\n")).hasSize(2).startsWith(row("full name"));
        assertThat(read("id,tags\nx,a;b;c\ny,d;e;f\n"))
                .containsExactly(row("id", "tags"), row("x", "a;b;c"), row("y", "d;e;f"));
    }

    @Test
    void aFileWithTwoReadingsNamesTheOptionThatSettlesIt() {
        assertRefused("full name\nLee, Ann\nRay, Bob\n", "Set \"headerRow\" to 1 or 2");
        assertRefused("Sales\nland;2025\nDE;4\n", "Set \"headerRow\" to 1 or 2");
        assertRefused("price, EUR;weight, kg\n1,5;2,5\n", "Set \"delimiter\"");
        assertRefused("a,b,a\n1,2,3\n", "in.csv line 1: the header names \"a\" twice");
    }

    @Test
    void theDetectedDelimiterAndTheProgressAreReported() {
        try (Rows rows = file(folder, "a;b\n" + "1,5;2\n".repeat(100_000)).open()) {
            assertThat(rows.format(Format.DEFAULT).delimiter()).isEqualTo(";");
            assertThat(Stream.generate(rows::next).limit(50_000)).doesNotContainNull();
            assertThat(rows.progress()).isBetween(0.48, 0.53);
            assertThat(Stream.generate(rows::next).takeWhile(Objects::nonNull)).hasSize(50_000);
            assertThat(rows.progress()).isEqualTo(1);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"2,\"open\n3,x\n", "2,\"a\"b\n3,x\n"})
    void brokenQuotingFailsAfterTheRowsBeforeIt(String rest) {
        try (Rows rows = file(folder, "a,b\n1,x\n" + rest).open()) {
            assertThat(rows.next().values()).containsExactly("1", "x");
            assertThatThrownBy(rows::next)
                    .isInstanceOf(EtlException.class)
                    .hasMessageStartingWith("in.csv line 3: ")
                    .hasMessageContaining("quote");
        }
    }

    @Test
    void recordsAndColumnsHaveLimits() {
        assertRefused(
                "a,b\n1,2\n3,\"" + "x\n".repeat(9 << 20), "line 3: the record is longer than 16777216 characters");
        assertRefused("a,b\n1,2\n" + "x,".repeat(1 << 20), "line 3: more than 4096 fields");
        assertRefused("x;".repeat(5000), "line 1: more than 4096 fields");
    }

    @Test
    void longRecordsBelowTheLimitAreRead() {
        String cell = "x,\n".repeat(3 << 20);
        List<Row> rows = rows(file(folder, "a,b\n" + ("5\" nail,\"" + cell + "\"\n").repeat(2) + "short\n"));
        assertThat(rows).extracting(row -> cell.equals(row.values()[1])).containsExactly(true, true, false);
        assertThat(rows.get(2).fault()).endsWith(": short");
        assertThat(rows.get(2).line()).isEqualTo(4 + (6 << 20));
    }

    @Test
    void aFileThatIsMissingOrEmptyGivesOneClearError() {
        assertThatThrownBy(() -> new FileOrigin(CONTEXT, folder.resolve("no.csv"), Format.DEFAULT).open())
                .isInstanceOf(EtlException.class)
                .hasMessageContaining("no.csv does not exist");
        assertThatThrownBy(() -> new FileOrigin(CONTEXT, folder, Format.DEFAULT).open())
                .hasMessageContaining("is a folder");
        assertRefused("", "in.csv is empty");
        assertRefused("\uFEFF\r\n,,\n", "in.csv is empty");
        assertThat(read("a;b\n")).containsExactly(row("a", "b"));
    }

    @Test
    void aPipeCanBeReadTwice() throws Exception {
        assumeTrue(Files.isExecutable(Path.of("/usr/bin/mkfifo")));
        Path pipe = folder.resolve("pipe");
        new ProcessBuilder("/usr/bin/mkfifo", pipe.toString()).start().waitFor();
        Process writer = new ProcessBuilder("sh", "-c", "printf 'a,b\\n1,2\\n' > \"$0\"", pipe.toString()).start();
        try (RowSource source = new FileOrigin(CONTEXT, pipe, Format.DEFAULT)) {
            assertThat(table(source)).isEqualTo(table(source)).containsExactly(row("a", "b"), row("1", "2"));
        } finally {
            writer.destroy();
        }
    }
}
