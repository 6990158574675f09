package io.github.cameletl.script;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.cameletl.engine.Scripts;
import io.github.cameletl.engine.Sql;
import io.github.cameletl.job.Script;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TokensTest extends InSmallRun {

    private static final List<String> AWKWARD =
            List.of("O'Neil", "'; drop table x; --", "\");EndJob(\"", "@@VAR:secret@@ {{limit}} ?", "${1}`\\\n");

    @BeforeEach
    void fill() {
        run.row.put("name", "O'Neil");
        run.row.put("n", 2L);
        run.variables.put("secret", "hidden");
        run.parameters.put("limit", "5");
    }

    @Test
    void aTokenIsOnlyEverAValue() {
        for (String value : AWKWARD) {
            run.row.put("name", value);
            assertGives(
                    "[@@ORG:name@@, '@@ORG:name@@', \"<@@ORG:name@@>\", `${1}@@ORG:name@@`, {'@@ORG:name@@': 1}]",
                    list(value, value, "<" + value + ">", "1" + value, Map.of(value, 1L)));
        }
        assertThat(run.calls).isEmpty();
    }

    @Test
    void everyKindOfTokenIsLookedUp() {
        assertGives(
                "[@@ORG:n@@ + 1, '@@ORG:n@@' + 1, @@VAR:secret@@, '@@VAR:none@@', '@@STG:0, #ID@@', {{limit}}]",
                list(3L, "21", "hidden", "", "41", "5"));
        assertGives("if (\"@@STG:0,#Action@@\" === 'Insert') return\"{{limit}}\"", "5");
    }

    @Test
    void commentsAndEscapedTokensAreLeftAlone() {
        assertGives(
                "// {{absent}} it's\n/* @@ORG:absent@@ */ 'a \\{{name}} \\@@ORG:name@@'", "a {{name}} @@ORG:name@@");
    }

    @Test
    void aTokenThatCannotWorkIsFoundBeforeAnyRow() {
        assertInvalid("\n'{{absent}}'", "job.etl.yaml:11", "no parameter or property \"absent\"");
        assertInvalid("/@@ORG:name@@/.test('a')", "regular expression");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Starfish.ExecScalar(\"select '@@ORG:name@@'\")",
                "Starfish.ExecScalar('select @@ORG:name@@')",
                "Starfish.ExecScalar('select ' + @@ORG:name@@)",
                "Starfish.ExecScalar(\"select '@@ORG:name@@'\" + ' where 1 = ' + (3 - 2))",
                "Starfish.ExecScalar(\"select '\" + \"@@ORG:name@@\" + \"'\")",
                "Starfish.ExecScalar(`select '@@ORG:name@@' where ${vals.n} = 2`)",
                "Starfish.ExecScalar('select ?', ['@@ORG:name@@'])",
                "Starfish.ExecScalar(vals.n > 1 ? \"select '@@ORG:name@@'\" : 'select 1')",
                "const a = '@@ORG:name@@', b = `'${a}'`\nlet sql = 'select '\nsql += b\nif (a === vals.name) Starfish.ExecScalar(sql)",
                "let sql = \"select '@@ORG:name@@'\", n = Starfish.Origin('n'); for (let i = 0; i < 2; i++) sql += ', ' + i + n; Starfish.ExecScalar(sql)",
                "const a = @@ORG:name@@; Starfish.ExecScalar(\"select '\" + a + \"'\")",
                "const q = Starfish.ExecScalar; q(\"select '@@ORG:name@@'\")",
                "const o = {sql: \"select '@@ORG:name@@'\"}; Starfish.ExecScalar(o.sql + ' limit 1')",
                "Starfish.SmartLookup('person', \"'@@ORG:name@@'\", \"name <> '%@@ORG:name@@%' and id = {{limit}} - 4\")",
                "Starfish.SmartQuery('person', '', \"'@@ORG:name@@'\")[0][0]",
                "first('person', \"'@@ORG:name@@'\")",
                "bound('person', '@@ORG:name@@')"
            })
    void aTokenThatReachesSqlIsBound(String text) {
        run.library.add(new Script.JavaScript("""
                function first(table, field) { return Starfish.SmartLookup(table, field, '') }
                function bound(table, value) { return Starfish.ExecScalar('select ? from ' + table, [value]) }
                """, "shared.js", 1));
        Scripts.Compiled script = run.host().compile(SmallRun.script(text));
        for (String value : AWKWARD) {
            run.row.put("name", value);
            assertThat(script.run()).isEqualTo(value);
        }
        assertThat(run.statements)
                .extracting(Sql::text)
                .containsOnly(run.statements.get(0).text());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Starfish.ExecScalar(\"select '@@ORG:name@@'\".toUpperCase())",
                "let a = '@@ORG:name@@'; a = a.trim(); Starfish.ExecScalar(\"select '\" + a + \"'\")",
                "Starfish.ExecScalar(['select', \"'@@ORG:name@@'\"].join(' '))",
                "const all = []; all.push('@@ORG:name@@'); Starfish.ExecScalar(`select '${all}'`)",
                "const quote = a => \"'\" + a + \"'\"; Starfish.ExecScalar('select ' + quote(@@ORG:name@@))",
                "const [a] = [`@@ORG:name@@`]; Starfish['ExecScalar'](\"select '\" + a + \"'\")",
                "Starfish.ExecScalar(Starfish.RemoveIllegalXMLCharacters(\"select '@@ORG:name@@', \") + 1 + '@@ORG:name@@'.trim())",
                "Starfish.ExecScalar(\"select '\" + ('@@ORG:name@@' || 'none') + \"'\")"
            })
    void sqlThatMayHoldATokensValueIsRefused(String script) {
        assertRejects(script, "@@ORG:name@@", "cannot be bound", "write ?");
        assertThat(run.statements).isEmpty();
    }

    @Test
    void tracingLeavesAVariableAnOrdinaryString() {
        assertGives(
                "let f = \"name = '@@ORG:name@@'\"; [Starfish.SmartLookup('person', 'id', f), f, f.length]",
                list(1L, "name = 'O'Neil'", 15L));
    }

    @Test
    void aTokenThatIsOnlyComparedHindersNoSql() {
        assertGives("if ('@@STG:0,#Action@@' == 'Insert') Starfish.ExecScalar(['select', 1].join(' '))", 1L);
    }

    @Test
    void aLooseValueEndsWithItsCall() {
        run.eval("'@@ORG:name@@'.trim()");
        assertGives("Starfish.ExecScalar(['select', 1].join(' '))", 1L);
    }

    @Test
    void aLibraryCannotCarryAValueIntoLaterSql() {
        run.parameters.put("who", "O'Neil");
        run.library.add(new Script.JavaScript("const FILTER = \"name = '{{who}}'\"; var kept", "shared.js", 1));
        run.eval("kept = \"select '@@ORG:name@@'\"");
        assertGives("Starfish.SmartLookup('person', 'id', FILTER)", 1L);
        assertRejects("Starfish.ExecScalar(kept)", "cannot be bound");
    }

    @Test
    void dataThatLooksLikeATokenIsNotExpandedInSql() {
        run.row.put("name", "@@VAR:secret@@");
        assertGives("Starfish.ExecScalar(\"select '\" + vals.name + \"'\")", "@@VAR:secret@@");
    }

    @Test
    void aTokenCannotBeATableOrAWholeFilter() {
        assertRejects("Starfish.SmartQuery('{{limit}}')", "{{limit}} can only stand for a value");
        assertRejects(
                "Starfish.SmartLookup('person', 'id', '@@VAR:secret@@')", "@@VAR:secret@@ can only stand for a value");
    }
}
