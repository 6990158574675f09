package io.github.cameletl.script;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The libraries that need no server. */
class LibrariesTest extends InSmallRun {

    private static final String IMPORTS = """
            const sys = importNamespace('System'), io = importNamespace('System.IO'), xml = importNamespace('System.Xml');
            const { Encoding } = importNamespace('System.Text'), crypto = importNamespace('System.Security.Cryptography');
            const { JsonConvert, Formatting } = importNamespace('Newtonsoft.Json'), csv = importNamespace('CsvHelper');
            const culture = importNamespace('System.Globalization').CultureInfo.InvariantCulture;
            const hex = bytes => sys.BitConverter.ToString(bytes).replaceAll('-', '').toLowerCase();
            const load = text => { const doc = new xml.XmlDocument(); doc.LoadXml(text); return doc };
            const records = text => new csv.CsvReader(new io.StringReader(text), culture).GetRecords();
            """;

    private void gives(String script, Object expected) {
        assertGives(IMPORTS + script, expected);
    }

    private void rejects(String script, String... message) {
        assertRejects(IMPORTS + script, message);
    }

    /** Test case 2 of RFC 2202 and of RFC 4231. */
    @ParameterizedTest
    @CsvSource({
        "HMACMD5, 750c783e6ab0b503eaa86e310a5db738",
        "HMACSHA1, effcdf6ae5eb2fa2d27416d5f184df9c259a7c79",
        "HMACSHA256, 5bdcc146bf60754e6a042426089575c75a003f089d2739839dec58b964ec3843",
        "HMACSHA384, af45d2e376484031617f78d2b58a6b1b9c7ef464f5a01b47e42ec3736322445e8e2240ca5e69e2c78b3239ecfab21649",
        "HMACSHA512, 164b7a7bfcf819e2e395fbe73b56e0a387bd64222e831fd610270cd7ea2505549758bf75c05a994a6d034f65f8f0e6fdcaeab1a34d4a6b4b636e070a38bce737"
    })
    void keyedHashesMatchThePublishedVectors(String type, String expected) {
        gives(
                "hex(new crypto." + type
                        + "(Encoding.UTF8.GetBytes('Jefe')).ComputeHash(Encoding.UTF8.GetBytes('what do ya want for nothing?')))",
                expected);
    }

    @Test
    void hashesTakeBytesAndStreamsButNoText() {
        String abc = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";
        gives("hex(crypto.SHA256.Create().ComputeHash(new io.MemoryStream([97, 98, 99])))", abc);
        gives("hex(crypto.SHA256.Create().ComputeHash([0, 97, 98, 99, 0], 1, 3))", abc);
        gives(
                "hex(crypto.HMACSHA256.HashData([], []))",
                "b613679a0814d9ec772f95d778c35fc5ff1697c493715653c6c712144292c5ad");
        gives("crypto.RandomNumberGenerator.GetBytes(9).Length", 9L);
        rejects("crypto.MD5.HashData('abc')", "must be bytes", "not String");
    }

    @Test
    void encodingsLoseNothing() {
        gives("sys.Convert.ToBase64String(Encoding.ASCII.GetBytes('foobar'))", "Zm9vYmFy");
        gives("Encoding.UTF8.GetString(sys.Convert.FromBase64String('Zm9vYmFy'), 1, 3)", "oob");
        gives("sys.Convert.ToHexString(Encoding.GetEncoding(1252).GetBytes('€'))", "80");
        gives("Encoding.Unicode.GetString(sys.Convert.FromHexString('4100'))", "A");
        gives("sys.Uri.EscapeDataString('a b&(é)')", "a%20b%26%28%C3%A9%29");
        gives("sys.Guid.NewGuid().ToString('N').length", 32L);
        rejects("Encoding.ASCII.GetBytes('é')", "US-ASCII cannot hold");
        rejects("Encoding.UTF8.GetString([255])", "not UTF-8");
    }

    @Test
    void jsonKeepsEveryDigit() {
        run.row.put("text", "{\"id\":12345678901234567890,\"sum\":0.12345678901234567890123,\"tags\":[\"a\",null]}");
        gives("JsonConvert.SerializeObject(JsonConvert.DeserializeObject(vals.text))", run.row.get("text"));
        gives("JsonConvert.DeserializeObject(vals.text).tags.Where(tag => tag).Count", 1L);
        gives(
                "JsonConvert.SerializeObject({a: [1, '{,\":'], b: {}}, Formatting.Indented)",
                "{\n  \"a\": [\n    1,\n    \"{,\\\":\"\n  ],\n  \"b\": {}\n}");
        gives("importNamespace('Newtsoft.Json').JsonConvert === JsonConvert", true);
        rejects("JsonConvert.DeserializeObject('{')", "JSON");
    }

    @Test
    void listsAreArraysWithQueryMethods() {
        String numbers = "const all = JsonConvert.DeserializeObject('[3, 1, 2, 3]');";
        gives(
                numbers + "all.Distinct().OrderByDescending(n => n).Skip(1).Select(n => n * 10).ToList()",
                list(20L, 10L));
        gives(
                numbers
                        + "all.Add(9); [Array.isArray(all), all.Count, all.First(n => n > 3), all.FirstOrDefault(n => n > 9), JSON.stringify(all.Take(2))]",
                list(true, 5L, 9L, null, "[3,1]"));
        rejects(numbers + "all.GroupBy(n => n)", "List has no member \"GroupBy\"", "Select");
    }

    @Test
    void streamsAreWrittenRewoundAndRead() {
        gives("""
                const stream = new io.MemoryStream(), writer = new io.StreamWriter(stream), reader = new io.StreamReader(stream);
                writer.Write('\\uFEFFé\\r\\n'); writer.WriteLine(2); writer.Write('end'); writer.Flush();
                stream.Seek(0, io.SeekOrigin.Begin);
                [stream.Length, reader.ReadLine(), reader.ReadLine(), reader.ReadToEnd(), reader.ReadLine()]
                """, list(12L, "é", "2", "end", null));
        rejects("new io.MemoryStream().Seek(-1, io.SeekOrigin.End)", "position");
        rejects("new io.StreamReader('a.txt')", "Starfish.ReadFile");
    }

    @Test
    void csvIsReadFromAStream() {
        gives("""
                const stream = new io.MemoryStream(), data = Encoding.UTF8.GetBytes('id,note\\r\\n007,"a,""b""\\nc"\\r\\n');
                stream.Write(data, 0, data.Length);
                stream.Seek(0, io.SeekOrigin.Begin);
                new csv.CsvReader(new io.StreamReader(stream), culture, false).GetRecords(new sys.Object().GetType()).ToList()
                """, list(Map.of("id", "007", "note", "a,\"b\"\nc")));
        gives(
                "const r = new csv.CsvReader(new io.StringReader('a,b\\n1,2'), culture); r.Read(); r.ReadHeader(); r.Read(); [r.GetField('b'), r.GetField(0), r.Read()]",
                list("2", "1", false));
        rejects("records('a,b\\n1,2,3')", "record 2 has 3 fields");
        rejects("records('a,a\\n1,2')", "\"a\" twice");
        rejects("records('a\\n\"1')", "not CSV");
    }

    @Test
    void csvIsWrittenAsConfigured() {
        String writer = """
                const options = importNamespace('CsvHelper.Configuration'), settings = new options.CsvConfiguration(culture);
                settings.Delimiter = ';'; settings.InjectionOptions = options.InjectionOptions.Escape;
                const out = new io.StringWriter(), writer = new csv.CsvWriter(out, settings);
                """;
        gives(
                writer + "writer.WriteRecords([{a: 'x;y', b: -1e21}, {b: '=1', a: 'z'}, {a: true}]); out.ToString()",
                "a;b\r\n\"x;y\";-1000000000000000000000\r\nz;'=1\r\ntrue;\r\n");
        rejects(writer + "writer.WriteRecords([{a: 1}, {a: 1, b: 2}])", "\"b\", which the first lacks");
    }

    @Test
    void xmlIsWalkedSearchedAndBuilt() {
        gives("""
                const doc = load('<order no="7">\\n <line>tea</line> <line>jam &amp; rye</line></order>'), root = doc.DocumentElement;
                [root.Attributes['no'].Value, root.GetAttribute('none'), root.ChildNodes.Count, doc.SelectNodes('//line').Select(n => n.InnerText),
                 doc.SelectSingleNode('//line[2]').ParentNode === root, doc.SelectSingleNode('//none'), doc.GetElementsByTagName('line')[1].OuterXml]
                """, list("7", "", 2L, list("tea", "jam & rye"), true, null, "<line>jam &amp; rye</line>"));
        gives("""
                const doc = load('<a xmlns="urn:x"><b>1</b></a>'), names = new xml.XmlNamespaceManager(doc.NameTable);
                names.AddNamespace('x', 'urn:x');
                [doc.SelectSingleNode('/x:a/x:b', names).InnerText, doc.InnerText]
                """, list("1", "1"));
        gives("""
                const doc = new xml.XmlDocument(), root = doc.AppendChild(doc.CreateElement('a'));
                root.SetAttribute('q', '"'); root.InnerText = '<b>';
                doc.OuterXml
                """, "<a q=\"&quot;\">&lt;b&gt;</a>");
        rejects("load('<a>\\n</b>')", "line 2");
        rejects("load('<a/>').SelectNodes('//[')", "XPath");
        rejects("load('<a/>').DocumentElement.InnerText = '\\0'", "control character");
        rejects("load('<a>'.repeat(600) + '</a>'.repeat(600))", "cannot be read as XML");
    }

    @Test
    void xmlReadsNoExternalEntity(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("private.txt"), "private");
        run.row.put("text", "<!DOCTYPE a [<!ENTITY e SYSTEM \"" + file.toUri() + "\">]><a>&e;</a>");
        rejects("load(vals.text).InnerText", "DOCTYPE");
    }

    @Test
    void whatIsMissingIsNamedWithAnAlternative() {
        assertRejects(
                "\nimportNamespace('java.lang')", "job.etl.yaml:11", "no namespace \"java.lang\"", "System.Net.Http");
        rejects("importNamespace('Newtonsoft.Json.Linq')", "JsonConvert.DeserializeObject");
        rejects("sys.DateTime.Now", "System has no member \"DateTime\"; use Date");
        rejects("Encoding.UTF7", "Encoding has no member \"UTF7\"", "UTF8");
        rejects("new io.MemoryStream().Capacity = 3", "MemoryStream has no member \"Capacity\"", "Length");
        rejects("load('<a/>').Save('a.xml')", "XmlDocument has no member \"Save\"", "OuterXml");
        gives(
                "[typeof importNamespace.getClass, typeof load('<a/>').getClass, Reflect.ownKeys(load('<a/>'))]",
                list("undefined", "undefined", list()));
    }

    @Test
    void awaitWorksAtTheTopLevel() {
        String task = "const task = importNamespace('System.Threading.Tasks').Task.FromResult(2);";
        assertGives(task + "await task + task.Result + task.GetAwaiter().GetResult()", 6L);
        assertGives(task + "async function scriptedField() { return await task }", 2L);
        assertGives(task + "await Promise.all([task, this.task])", list(2L, 2L));
        assertRejects(task + "task", "add await or .Result");
        assertRejects("await 1\nthrow new Error('late')", "job.etl.yaml:11: late");
        assertRejects("await new Promise(() => {})", "never happens");
    }

    @Test
    void theManualListsExactlyWhatExists() throws IOException {
        String members = String.valueOf(run.eval("""
                let known;
                try { importNamespace('?') } catch (e) { known = e.message.split('one of ')[1].split(', ') }
                const names = object => object ? [...Object.getOwnPropertyNames(object), ...names(Object.getPrototypeOf(object))] : [];
                const shown = all => [...new Set(all)].filter(name => /^[A-Z]/.test(name)).sort().map(name => '`' + name + '`').join(', ');
                known.flatMap(space => Object.entries(importNamespace(space)).map(([name, type]) =>
                  `| ${space} | \\`${name}\\` | ${shown([...names(type), ...names(type.prototype)])} |`)).join('\\n')
                """));
        String manual = Files.readString(Path.of(System.getProperty("etl.root"), "docs/script-libraries.md"));
        assertThat(manual.substring(manual.indexOf("\n| System | ") + 1).strip())
                .isEqualTo(members);
    }
}
