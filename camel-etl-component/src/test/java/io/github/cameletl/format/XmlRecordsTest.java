package io.github.cameletl.format;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class XmlRecordsTest extends InFolder {

    private static final String SHOP = """
            <s:shop xmlns:s="urn:shop"><title>March</title>
              <s:order id="1"><to><city zip="50667">Köln</city></to><tag>a</tag><tag>b</tag><sum unit="EUR">9.50</sum></s:order>
              <s:order id="2"><tag><![CDATA[<c>]]> &amp; d</tag><note/></s:order>
            </s:shop>
            """;

    private Path xml(String text) {
        return save("in.xml", text);
    }

    @ParameterizedTest
    @ValueSource(strings = {"path: order", "path: /shop/order", "path: '//s:order'", "record: order"})
    void attributesAndChildrenAreFieldsAndWhatRepeatsIsAlwaysAList(String path) {
        assertThat(table(xml(SHOP), path + ", fields: {to: to/city/@zip, first: '$.tag[0]'}"))
                .containsExactly(
                        row("id", "to", "tag", "sum", "sum_unit", "note", "first"),
                        row("1", "50667", row("a", "b"), "9.50", "EUR", null, "a"),
                        row("2", null, row("<c> & d"), null, null, "", "<c> & d"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<r><c><id>1</id><n>x</n></c></r>",
                "\uFEFF<?xml version='1.0'?>\r\n<!-- c --><export at='1'>\r\n <r><c id='1' n='x'/></r></export>",
                "<!DOCTYPE c SYSTEM 'absent.dtd'><c><id>1</id><n>x</n></c>"
            })
    void plainDocumentsNeedNoPath(String text) {
        assertThat(table(xml(text), "")).containsExactly(row("id", "n"), row("1", "x"));
    }

    @Test
    void aDoubtfulOrWrongPathIsRefused() {
        assertRefused(xml(SHOP), "", "Set \"path\" to /shop or to /shop/order");
        assertRefused(xml(SHOP), "path: ordre", "no element at ordre");
        assertRefused(
                xml("<r>" + "<c id='1'/>".repeat(30_000) + "<d id='2'/></r>"), "", "<d> is not among the records");
        assertThat(table(xml("<shop/>"), "path: /shop/order")).containsExactly(row());
    }

    @Test
    void theDeclarationOrTheOptionGivesTheEncoding() {
        String body = "<r><c n='Köln'/></r>";
        byte[] declared = ("<?xml version='1.0' encoding='ISO-8859-1'?>" + body).getBytes(StandardCharsets.ISO_8859_1);
        assertThat(table(save("in.xml", declared), "")).contains(row("Köln"));
        Path bare = save("in.xml", body.getBytes(StandardCharsets.ISO_8859_1));
        assertRefused(bare, "", "charset");
        assertThat(table(bare, "charset: windows-1252")).contains(row("Köln"));
    }

    @Test
    void entitiesAreNeverResolved() {
        String other = save("other.txt", "text").toUri().toString();
        assertRefused(
                xml("<!DOCTYPE r [<!ENTITY e SYSTEM '" + other + "'>]>\n<r><c><n>&e;</n></c></r>"),
                "",
                "line 2",
                "never read");
        assertRefused(xml("<!DOCTYPE r [<!ENTITY e 'x'>]><r><c n='&e;'/></r>"), "", "never read");
    }

    @Test
    void brokenDeepOrHugeXmlFailsWithItsPosition() {
        assertRefused(xml("<r>\n<c><n>1</c></r>"), "", "in.xml line 2, column");
        assertRefused(xml("<r>\n<c n='1'/>"), "path: c", "line 2");
        assertRefused(xml(""), "", "line 1");
        assertRefused(xml("<a>".repeat(1000)), "", "line 1", "250");
        assertRefused(xml("<r>" + ("<t>" + "x".repeat(100_000) + "</t>").repeat(90) + "</r>"), "path: r", "8388608");
    }
}
