package io.github.cameletl.format;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.cameletl.engine.Rows;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Iterator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SheetRowsTest extends InFolder {

    private static final String STYLES = """
            <styleSheet><numFmts><numFmt numFmtId="164" formatCode="[$-407]d\\. mmm yyyy;@"/><numFmt numFmtId="165" formatCode="00000"/>
            <numFmt numFmtId="166" formatCode="[Red]0.0 &quot;days&quot;"/></numFmts><cellStyleXfs><xf numFmtId="14"/></cellStyleXfs>
            <cellXfs><xf/><xf numFmtId="164"/><xf numFmtId="22"/><xf numFmtId="21"/><xf numFmtId="46"/><xf numFmtId="165"/>
            <xf numFmtId="166"/></cellXfs></styleSheet>""";

    private Path workbook(String properties, String rows) {
        String link = "<Relationship Id='%s' Type='t/%s' Target='%s'/>";
        return save(
                "in.xlsx",
                zip(
                        "_rels/.rels", "<R>" + link.formatted("1", "officeDocument", "xl/workbook.xml") + "</R>",
                        "xl/_rels/workbook.xml.rels",
                                "<R>"
                                        + link.repeat(4)
                                                .formatted(
                                                        "h",
                                                        "worksheet",
                                                        "h.xml",
                                                        "d",
                                                        "worksheet",
                                                        "/xl/d.xml",
                                                        "s",
                                                        "styles",
                                                        "s.xml",
                                                        "t",
                                                        "sharedStrings",
                                                        "t.xml")
                                        + "</R>",
                        "xl/workbook.xml",
                                "<w><workbookPr " + properties
                                        + "/><sheet name='Old' state='hidden' id='h'/><sheet name='Data' id='d'/></w>",
                        "xl/s.xml", STYLES,
                        "xl/t.xml", "<sst><si><r><t>a_x000D_</t></r><r><t> b</t></r><rPh><t>guide</t></rPh></si></sst>",
                        "xl/h.xml", "<w><sheetData>" + line(1, "old") + "</sheetData></w>",
                        "xl/d.xml", "<w><sheetData>" + rows + "</sheetData></w>"));
    }

    private static String line(int number, Object... cells) {
        StringBuilder xml = new StringBuilder("<row r='" + number + "'>");
        for (Object cell : cells) {
            xml.append(
                    cell == null
                            ? "<c/>"
                            : cell instanceof Number
                                    ? "<c><v>" + cell + "</v></c>"
                                    : "<c t='inlineStr'><is><t>" + cell + "</t></is></c>");
        }
        return xml + "</row>";
    }

    private Path cell(String properties, String cell) {
        return workbook(properties, line(1, "a") + "<row>" + cell + "</row>");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            <c><v>0.30000000000000004</v></c>       | BigDecimal    | 0.3
            <c><v>1.1000000000000001E-3</v></c>     | BigDecimal    | 0.0011
            <c><v>1234567890123456789012</v></c>    | BigDecimal    | 1234567890123456789012
            <c s='6'><f>1+1</f><v>2</v></c>         | Long          | 2
            <c t='str'><f>A1</f><v>007</v></c>      | String        | 007
            <c t='b'><v>0</v></c>                   | Boolean       | false
            <c s='1'><v>46082</v></c>               | LocalDate     | 2026-03-01
            <c s='1'><v>59</v></c>                  | LocalDate     | 1900-02-28
            <c s='1'><v>46082.5</v></c>             | LocalDateTime | 2026-03-01T12:00
            <c s='2'><v>46082.623067129629</v></c>  | LocalDateTime | 2026-03-01T14:57:13
            <c s='3'><v>0.75</v></c>                | LocalTime     | 18:00
            <c s='4'><v>1.5625</v></c>              | String        | 37:30:00
            <c s='5'><v>501</v></c>                 | String        | 00501
            """)
    void aCellGivesWhatExcelMeansByIt(String cell, String type, String text) {
        try (Rows rows = open(cell("", cell), "")) {
            Object value = rows.next().values()[0];
            assertThat(value).hasToString(text);
            assertThat(value.getClass().getSimpleName()).isEqualTo(type);
            assertThat(rows.progress()).isPositive();
        }
    }

    @Test
    void datesMayCountFrom1904AndTextMayComeInRuns() {
        assertThat(table(cell("date1904='1'", "<c s='1'><v>44620</v></c>"), ""))
                .contains(row(LocalDate.of(2026, 3, 1)));
        assertThat(table(cell("", "<c t='s'><v>0</v></c>"), "")).contains(row("a\r b"));
    }

    @Test
    void aCellWithoutAValueRejectsItsRow() {
        Path error = cell("", "<c t='e'><f>1/0</f><v>#N/A</v></c>");
        String fault = (String) table(error, "").get(1);
        assertThat(fault).startsWith("cell A2 holds \"#N/A\", which is an error");
        assertThat(SheetRows.stillLacksValue(fault, new Object[] {"#N/A"})).isTrue();
        assertThat(SheetRows.stillLacksValue(fault, new Object[] {"5"})).isFalse();
        assertThat(table(error, "nullText: '#N/A'")).contains(row((Object) null));
        assertThat(table(cell("", "<c><f>1+1</f><v/></c>"), "").get(1))
                .asString()
                .contains("no saved result");
        assertRefused(cell("", "<c t='s'><v>9</v></c>"), "", "row 2 has a damaged cell");
    }

    @Test
    void titlesEmptyRowsAndEmptyColumnsNeedNoOption() {
        Path titled = workbook(
                "",
                line(1, "Sales report")
                        + line(3, null, " id ", "name")
                        + line(4, null, 1, "x")
                        + line(5, null, null)
                        + line(7, null, 2));
        assertThat(table(titled, "")).containsExactly(row("id", "name"), row(1L, "x"), row(2L, null));
        assertThat(table(titled, "headerRow: 3, firstDataRow: 7")).containsExactly(row("id", "name"), row(2L, null));
        assertThat(table(titled, "sheet: old")).containsExactly(row("old"));
        assertRefused(titled, "sheet: Dta", "no sheet \"Dta\"", "Data");
        assertRefused(
                workbook("", line(1, "Staff") + line(2, "a", "b") + line(3, "c", "d")),
                "",
                "Set \"headerRow\" to 1 or 2");
    }

    @Test
    void aCoverSheetIsNotTakenForTheTable() {
        Path covered = workbook("/><sheet name='Cover' id='h'", line(1, "a", "b"));
        assertRefused(covered, "", "Set \"sheet\" to one of [Cover, Data]");
    }

    @Test
    void sharedStringsPastTheHeapsShareAreStillFound() throws IOException {
        Iterator<String> texts =
                IntStream.range(0, 300_000).mapToObj(i -> "é" + i).iterator();
        SharedStrings strings = new SharedStrings(() -> texts.hasNext() ? texts.next() : null);
        assertThat(IntStream.range(0, 300_000).filter(i -> !strings.get(i).equals("é" + i)))
                .isEmpty();
    }
}
