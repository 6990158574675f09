package io.github.cameletl.script;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.cameletl.engine.Letter;
import io.github.cameletl.job.Script;
import java.io.StringReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.Document;
import org.xml.sax.InputSource;

class StarfishTest extends InSmallRun {

    @Test
    void propertiesSayWhereTheRunIs() {
        assertGives(
                "[Starfish.ProjectName, Starfish.JobName, Starfish.CurrentStageName, Starfish.TotalRows,"
                        + " Starfish.CurrentRow, Starfish.PreviewMode, Starfish.ErrorMessage]",
                list("crm", "contacts", "Account", "12", "3", false, "too long"));
        assertRejects("Starfish.JobName = 'x'", "JobName cannot be changed");
    }

    @Test
    void twoPropertiesCanBeSet() {
        assertGives("[Starfish.ReturnValue, Starfish.SuppressError]", list("", false));
        assertGives(
                "Starfish.ReturnValue = 7; Starfish.SuppressError = true; [Starfish.ReturnValue, Starfish.SuppressError]",
                list("7", true));
        assertGives("Starfish.ReturnValue = null; Starfish.ReturnValue", "");
    }

    @Test
    void originIsTextAndOriginDataKeepsItsType() {
        run.row.put("name", 2L);
        run.row.put("none", null);
        assertGives(
                "[Starfish.Origin('name'), Starfish.Origin('none'), Starfish.OriginData('name'), Starfish.OriginData['name'], Starfish.OriginData['none']]",
                list("2", "", 2L, 2L, null));
    }

    @Test
    void stageValuesAreText() {
        assertGives(
                "[Starfish.GetStageValue(0, '#ID'), Starfish.GetStageVariable('0', '#Action'), Starfish.GetStageValue(1, '#ID')]",
                list("41", "Insert", ""));
    }

    @Test
    void flowIsHandedToTheEngine() {
        run.eval("Starfish.GotoStage('B'); Starfish.GotoJob('orders'); Starfish.GotoNextRow(); Starfish.EndJob('bad');"
                + " Starfish.EndJob('bad', undefined); Starfish.EndJob('done', false)");
        assertThat(run.calls)
                .containsExactly("stage B", "job orders", "next row", "end bad true", "end bad true", "end done false");
    }

    @Test
    void aWrongCallSaysWhatIsWrong() {
        assertRejects("Starfish.XRefWrit('a', 1, 2)", "no member \"XRefWrit\"", "XRefWrite");
        assertRejects("Starfish.count = 1", "no member \"count\"");
        assertRejects("XRefRead('a', 1)", "Write Starfish.XRefRead");
        assertRejects("Starfish.XRefWrite('a', 1)", "XRefWrite takes 3 arguments, not 2");
        assertRejects("Starfish.ExecSQL('select ?, ?', 1, 2)", "takes 1 to 2 arguments", "array of parameters");
        assertRejects("Starfish.GetStageValue(null, '#ID')", "argument 1 of GetStageValue must be a whole number");
        assertRejects("Starfish.SaveSetting('a', new Uint8Array(1))", "text, not bytes");
    }

    @Test
    void settingsAreSavedReadAndDeleted() {
        assertGives(
                "Starfish.SaveSetting('a', 4400000000123); [Starfish.GetSetting('a'), Starfish.DeleteSetting('a'), Starfish.GetSetting('a')]",
                list("4400000000123", "4400000000123", ""));
        run.eval("Starfish.SetLastRunDate(); Starfish.SetLastRunDate(new Date(0))");
        assertThat(run.calls).containsExactly("last run null", "last run 1970-01-01T00:00Z");
    }

    @Test
    void anXrefKeyIsTheSameAsANumberAndAsText() {
        run.row.put("id", 9_007_199_254_740_993L);
        run.eval("Starfish.XRefWrite('c', 7, 70); Starfish.XrefWrite('c', vals.id, 'big')");
        assertGives(
                "[Starfish.XRefRead('c', '7'), Starfish.XrefRead('c', '9007199254740993'), Starfish.XRefRead('c', null)]",
                list("70", "big", ""));
        assertGives("Starfish.XRefClear('c'); Starfish.XRefRead('c', 7)", "");
        assertRejects("Starfish.XRefWrite('c', null, 1)", "empty old id");
    }

    @Test
    void xrefFlagsAreSetAndCleared() {
        assertGives(
                "Starfish.XrefSetFlag('c', 7, true); [Starfish.XrefGetFlag('c', '7'), Starfish.XrefClearFlag('c'), Starfish.XRefGetFlag('c', 7)]",
                list(true, true, false));
    }

    @Test
    void scalarsAreBlankOnAMissAndNullForNull() {
        assertGives(
                "[Starfish.ExecScalar('select name, id from person order by id'),"
                        + " Starfish.ExecScalar('select city from person where id = ?', 'ORIGIN', [3]),"
                        + " Starfish.ExecScalarCache('select id from person where id = ?', [9]),"
                        + " Starfish.ExecSQL('update person set city = ? where city = ?', [null, 'Cork'])]",
                list("O'Neil", null, "", 2L));
        assertThat(run.calls).containsExactly("destination", "ORIGIN", "destination cached", "destination");
    }

    @Test
    void smartLookupTakesItsOptionsInOrder() {
        assertGives(
                "[Starfish.SmartLookup('person', 'id', \"city = 'Cork' -- both\", true, 'id desc', 'ORIGIN'),"
                        + " Starfish.SmartLookup('person', 'id', 'name = ?', true, ['Bo']), Starfish.SmartLookup('person', 'id', 'id > 3')]",
                list(2L, 3L, ""));
        assertThat(run.calls).containsExactly("ORIGIN cached", "destination cached", "destination");
    }

    @Test
    void smartQueryIsByRowThenColumn() {
        assertGives(
                "Starfish.SmartQuery('person', 'id < ?', 'id, name', [3])", list(list(1L, "O'Neil"), list(2L, "Ann")));
        assertGives("Starfish.SmartQuery('person').map(row => row.length)", list(3L, 3L, 3L));
        assertGives("Starfish.SmartQuery('SELECT id from person where id > ?', [5])", list());
        assertRejects(
                "Starfish.SmartQuery('with recursive n(i) as (select 1 union all select i + 1 from n) select i from n')",
                "more than 100000 rows");
    }

    @Test
    void aTablesRowsAreIndexedByName() {
        assertGives(
                "const t = Starfish.SmartQueryDT('person', 'id > 1', 'id, name');"
                        + " [t.Columns, t.Rows.Count, t.Rows[0]['Name'], t.Rows[1][0], t.Rows.map(row => row.name)]",
                list(list("id", "name"), 2L, "Ann", 3L, list("Ann", "Bo")));
        assertRejects("Starfish.SmartQueryDT('person').Rows[0].town", "no column \"town\"; it has id, name, city");
        assertRejects("Starfish.SmartQueryDT('select id, id from person')", "repeat a name");
        assertThat(run.host()
                        .compile(new Script.Java(
                                starfish -> starfish.SmartQueryDT("person").get(1, "NAME")))
                        .run())
                .isEqualTo("Ann");
    }

    @Test
    void aMessagesClassificationIsItsLevel() {
        run.eval(
                "Starfish.LogMessage('a'); for (const c of [vbInformation, vbQuestion, vbExclamation, Starfish.vbCritical]) Starfish.LogMessage(c, c)");
        assertThat(run.calls).containsExactly("INFO a", "INFO 64", "INFO 32", "WARNING 48", "ERROR 16");
    }

    @Test
    void aLetterHoldsItsAttachmentsAsTheyWereAtTheCall(@TempDir Path folder) {
        run.folder = folder;
        assertGives("""
                Starfish.WriteFile('out/a.txt', 'one')
                const error = Starfish.SendEmail('a@x.test; b@x.test;', 'Hi', '<p>', 'f@x.test', 'F', 'c@x.test', 'd@x.test', true, 'out/a.txt')
                Starfish.WriteFile('out/a.txt', 'two')
                ;[error, Starfish.SendEmail('e@x.test', 'Hi', 'text')]""", list("", ""));
        assertThat(run.letters)
                .usingRecursiveComparison()
                .isEqualTo(List.of(
                        new Letter(
                                List.of("a@x.test", "b@x.test"),
                                List.of("c@x.test"),
                                List.of("d@x.test"),
                                "f@x.test",
                                "F",
                                "Hi",
                                "<p>",
                                true,
                                Map.of("a.txt", "one".getBytes(StandardCharsets.UTF_8))),
                        new Letter(
                                List.of("e@x.test"), List.of(), List.of(), null, null, "Hi", "text", false, Map.of())));
        assertRejects("Starfish.SendEmail('', 'Hi', 'text')", "no recipient");
        assertRejects("Starfish.SendEmail('a@x.test', '', '', '', '', '', '', false, 'b.txt')", "no file \"b.txt\"");
    }

    @Test
    void textIsConverted() {
        assertGives("[Starfish.ParseName('Dr. Ann Lee', 'Last'), Starfish.ParseName(null, 'First')]", list("Lee", ""));
        assertGives("Starfish.RemoveIllegalXMLCharacters('a\\x01b')", "ab");
        assertGives("[Starfish.IsEmailValid('a@example.org'), Starfish.IsEmailValid('a@')]", list(true, false));
        assertGives(
                "[Starfish.ConvertRTFToText('{\\\\rtf1 a{\\\\b b}}'), Starfish.ConvertHTMLToText('<i>a</i>&amp;')]",
                list("ab", "a&"));
        assertGives("Starfish.ConvertBase64ToBytes('AP8\\r\\nB')", new byte[] {0, -1, 1});
        assertRejects("Starfish.ConvertBase64ToBytes('a*b')", "not Base64");
    }

    @Test
    void hashesAreLowerCaseHexOfUtf8() {
        assertGives("Starfish.GetMD5Hash('é')", "66ddcd97cfdeabb2f6fb8a999b4bc76f");
        assertGives(
                "Starfish.GetSHA256Hash('abc')", "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
    }

    @Test
    void datesAreFormattedAndMovedBetweenZones() {
        assertGives(
                "[Starfish.FormatDate('2024-03-04 15:06', 'yyyy-MM-ddTHH:mm:ss'), Starfish.FormatDate('soon', 'd')]",
                list("2024-03-04T15:06:00", ""));
        assertGives(
                "[Starfish.ConvertTimeZone('2024-07-01 12:00', 'UTC', 'Eastern Standard Time'), Starfish.ConvertTimeZone(null, 'UTC', 'UTC')]",
                list(LocalDateTime.of(2024, 7, 1, 8, 0), null));
    }

    @Test
    void filesLiveBesideTheJob(@TempDir Path folder) {
        run.folder = folder;
        assertGives(
                "[Starfish.WriteFile('d/a', 'é'), Starfish.CopyFile('d/a', 'd/b'), Starfish.MoveFile('d/a', 'c'),"
                        + " Starfish.CreateZipFromDirectory('d', 'z.zip'), Starfish.ExtractZipToDirectory('z.zip', 'e'),"
                        + " Starfish.DeleteFile('c'), Starfish.FileExists('c'), Starfish.ReadFile('e/b'), Starfish.ReadFile('c')]",
                list(true, true, true, true, true, true, false, "é", ""));
        assertThat(folder.resolve("files/e/b")).exists();
        assertThat(run.calls)
                .containsExactly(
                        "WriteFile",
                        "CopyFile",
                        "MoveFile",
                        "CreateZipFromDirectory",
                        "ExtractZipToDirectory",
                        "DeleteFile");
        assertRejects("Starfish.ReadFile('../job.etl.yaml')", "Files area");
    }

    @Test
    void aPreviewChangesNoFile(@TempDir Path folder) {
        run.folder = folder;
        run.preview = true;
        assertGives(
                "['WriteFile', 'CopyFile', 'MoveFile', 'CreateZipFromDirectory', 'ExtractZipToDirectory']"
                        + ".every(member => Starfish[member]('a', 'b')) && Starfish.DeleteFile('a')",
                true);
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aJsonDocumentIsReadByPath() {
        assertGives("Starfish.ParseJson('{\"a\": [{\"n\": 9007199254740993}, {\"n\": null}]}')", true);
        assertGives(
                "[Starfish.GetJSON('a', 0, 'n'), Starfish.GetJSON('a', '1'), Starfish.GetJSON('a', 1, 'n'), Starfish.GetJSON('a', 2, 'n'),"
                        + " Starfish.JSONArrayCount(), Starfish.JSONArrayCount('a')]",
                list("9007199254740993", "{\"n\":null}", "", "", 0L, 2L));
        assertGives(
                "[Starfish.ParseJSON('[1, 2, 3]'), Starfish.JSONArrayCount(), Starfish.ParseJSON('[1'), Starfish.GetJSON(0)]",
                list(true, 3L, false, ""));
    }

    @Test
    void aRollbackBringsBackTheEarlierJsonDocument() {
        run.eval("Starfish.ParseJson('[\"kept\"]')");
        run.undo.clear();
        run.eval("Starfish.ParseJson('[\"a\"]'); Starfish.ParseJson('[\"b\"]')");
        run.undo.forEach(Runnable::run);
        assertThat(run.host()
                        .compile(new Script.Java(starfish -> starfish.GetJSON(0)))
                        .run())
                .isEqualTo("kept");
    }

    @Test
    void datasetsComeAndGoAsJsonAndAsTables() {
        run.eval(
                "Starfish.SetQueuedJSON('[{\"sku\": \"A\", \"price\": 1.10}, {\"n\": 2}]');"
                        + " Starfish.SetQueuedJSON([{a: 1}], 'own'); Starfish.SetQueuedDT(Starfish.SmartQueryDT('person', 'id = 2', 'name'), 'people')");
        assertGives(
                "[Starfish.Queued('sku'), Starfish.GetQueuedJSON(), Starfish.GetQueuedJSON('own'), Starfish.GetQueuedJSON('people'), Starfish.GetQueuedJSON('none')]",
                list("A", "[{\"sku\":\"A\",\"price\":1.10},{\"n\":2}]", "[{\"a\":1}]", "[{\"name\":\"Ann\"}]", "[]"));
        assertGives(
                "const t = Starfish.GetQueuedDT(); [t.Columns, t.Rows[1].n, t.Rows[1].sku]",
                list(list("sku", "price", "n"), 2L, null));
        assertGives("Starfish.SetQueuedJSON(null); Starfish.GetQueuedJSON()", "[]");
        assertRejects("Starfish.SetQueuedJSON('[1]')", "array of objects");
        assertRejects("Starfish.SetQueuedJSON('[{')", "not JSON");
    }

    @Test
    void queuedXmlEscapesNamesAndText() throws Exception {
        String xml = (String)
                run.eval(
                        "Starfish.SetQueuedDT([{'1 a:<b': '</row>&]]>\\r\\n', gone: null, größe: 1}]); Starfish.GetQueuedXML()");
        Document document =
                DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(new InputSource(new StringReader(xml)));
        assertThat(document.getElementsByTagName("_x0031__x0020_a_x003A__x003C_b")
                        .item(0)
                        .getTextContent())
                .isEqualTo("</row>&]]>\r\n");
        assertThat(xml)
                .startsWith("<rows><row>")
                .endsWith("<größe>1</größe></row></rows>")
                .doesNotContain("gone");
        assertRejects("Starfish.SetQueuedDT([{a: '\\0'}], 'bad'); Starfish.GetQueuedXML('bad')", "XML forbids");
    }
}
