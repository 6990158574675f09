package io.github.cameletl.script;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.cameletl.engine.RowFault;
import io.github.cameletl.engine.Scripts;
import io.github.cameletl.engine.TransientFailure;
import io.github.cameletl.job.InvalidJobException;
import io.github.cameletl.job.Operation;
import io.github.cameletl.job.RowScript;
import io.github.cameletl.job.Script;
import io.github.cameletl.job.Starfish;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ScriptFormsTest extends InSmallRun {

    @ParameterizedTest
    @ValueSource(
            strings = {
                "3 + 4",
                "3 + 4; // seven",
                "let a = 3\nlet b = 4\na + b",
                "let a = 3\na\n  + 4",
                "const a = 7; return a",
                "if (false) return 1\n7",
                "if (false) 1; else if (true) { 0; 7 } else 2",
                "if (false) 1\nelse 7",
                "try { null.a } catch (e) { 7 } finally { 8 }",
                "try { null.a } catch { 7 }",
                "switch ('b') { case 'a': 1; break; case 'b': { 7; break } default: 2 }",
                "switch ('c') { case true ? 'a' : 'b': 1; break\n default: 7 }",
                "let n = 0\nfor (let i = 0; i < 7; i++) n++\nn",
                "let n = 0\ndo n++\nwhile (n < 7)\nn",
                "let n = 6\n++n",
                "seven()\nfunction seven() { return 7 }",
                "const f = function ()\n{ return 7 }\nf()",
                "'a}b/c\"d'.replace(/[/\"}']/g, '').length + `${`${{ a: 1 }.a}`}}`.length / 2 + 2",
                "if (true) /}/.test('}') ? 7 : 0",
                "const o = { if: 14, return: 2 }; o.if / o.return",
                "function scriptedField() { return 7 }",
                "function half(n) { return n / 2 }\nfunction scriptedVariable() { return half(14) } // end",
                "const scriptedProcedure = () => 7",
                "function scriptedField() { return 6 }\nscriptedField() + 1"
            })
    void aScriptGivesItsLastExpressionOrWhatItReturns(String script) {
        assertGives(script, 7L);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "// nothing", "let a = 7", "let a; a = 7; if (false) return a", "undefined"})
    void aScriptWithoutAResultGivesNull(String script) {
        assertGives(script, null);
    }

    @Test
    void bracesAloneAreAnObject() {
        assertGives("{a: 1, 'b c': [true]}", Map.of("a", 1L, "b c", List.of(true)));
    }

    @Test
    void localsAreFreshForEachCall() {
        Scripts.Compiled script =
                run.host().compile(SmallRun.script("var n; n = (n ?? 0) + 1; function scriptedField() { return n }"));
        assertThat(list(script.run(), script.run())).containsExactly(1L, 1L);
    }

    @Test
    void aMisspeltEntryFunctionIsNotSilentlyNull() {
        assertInvalid("function scriptField() { return 1 }", "job.etl.yaml:10", "never calls it", "scriptedField");
    }

    @Test
    void aSyntaxErrorNamesItsLine() {
        assertInvalid("let a = 1\nlet b = * 2", "job.etl.yaml:11: SyntaxError: Expected an operand");
        assertInvalid("1\n2\nf('a)", "job.etl.yaml:12", "never closed");
        assertInvalid("if (a) {\n1", "job.etl.yaml:10", "{ is never closed");
        assertInvalid("1\n}); (function () {", "job.etl.yaml:11", "unexpected }");
        assertInvalid("Starfish.ExecSQL('a' + )", "SyntaxError");
        assertInvalid("let a = ; Starfish.ExecSQL(a)", "SyntaxError");
    }

    @Test
    void anyJumbleOfLexemesIsCompiledOrRefused() {
        String[] pieces =
                ("if else ( ) () {} [] { } ; \n , ? : + += = a a 'x' '@@ORG:a@@' `${ }` `t` / do while try catch"
                                + " switch case default function => . Starfish.ExecSQL( Starfish.ExecSQL(a) vals @@ORG:a@@ break")
                        .split(" ", -1);
        Random random = new Random(3);
        int compiled = 0;
        for (int n = 0; n < 3000; n++) {
            String script = random.ints(1 + random.nextInt(7), 0, pieces.length)
                    .mapToObj(i -> pieces[i])
                    .collect(Collectors.joining(" "));
            try {
                run.host().compile(SmallRun.script(script));
                compiled++;
            } catch (RuntimeException e) {
                assertThat(e).as(script).isInstanceOf(InvalidJobException.class);
            }
        }
        assertThat(compiled).isGreaterThan(50);
    }

    @Test
    void checkListsEveryMistakeAndRunsNothing() {
        run.library.add(new Script.JavaScript("\nfunction (", "shared.js", 1));
        for (String text : List.of("1 +", "while (true);", "'@@STG:first@@'")) {
            run.operations.add(new Operation(Operation.When.AFTER_ROW, SmallRun.script(text), null, null));
        }
        assertThatThrownBy(() -> ScriptHost.check(run.job()))
                .isInstanceOfSatisfying(
                        InvalidJobException.class,
                        e -> assertThat(e.getMessage().lines())
                                .satisfiesExactly(
                                        line -> assertThat(line).startsWith("shared.js:2: "),
                                        line -> assertThat(line).startsWith("job.etl.yaml:10: SyntaxError"),
                                        line -> assertThat(line).contains("needs a stage's number")));
    }

    @Test
    void anErrorNamesItsLineAfterTokensAndComments() {
        run.row.put("a", "x\ny");
        assertRejects(
                "/* one\n two */ let t = `@@ORG:a@@\n` + '@@ORG:a@@'\nthrow new Error('bad ' + t.length)",
                "job.etl.yaml:13: bad 7");
        assertRejects("\nvals.a.nope()", "job.etl.yaml:11: TypeError");
        assertRejects("\n\nStarfish.Origin('b')", "job.etl.yaml:12: no field b");
        assertRejects("\nthrow 'plain'", "job.etl.yaml:11: plain");
    }

    @Test
    void anErrorInTheLibraryNamesBothFiles() {
        run.library.add(new Script.JavaScript("function check() {\n  throw new Error('no')\n}", "shared.js", 1));
        assertRejects("\ncheck()", "shared.js:2, called from job.etl.yaml:11: no");
    }

    @Test
    void aScriptCanCatchAFaultOfItsRow() {
        assertGives("try { Starfish.Origin('b') } catch (e) { String(e) }", "Error: no field b");
    }

    @Test
    void aFailureOfTheRunIsNotTheRowsFault() {
        TransientFailure lost = new TransientFailure("connection lost", null);
        run.onTotalRows = () -> {
            throw lost;
        };
        assertThatThrownBy(() -> run.eval("Starfish.TotalRows")).isSameAs(lost);
        assertThatThrownBy(run.host().compile(new Script.Java(Starfish::TotalRows))::run)
                .isSameAs(lost);
    }

    @Test
    void aProcedureMayEndInAnything() {
        run.operations.add(new Operation(Operation.When.AFTER_ROW, SmallRun.script("() => NaN"), null, null));
        assertGives("() => NaN", null);
        assertRejects("() => 1", "job.etl.yaml:10", "is a function");
    }

    @Test
    void javaCodeGetsTheSameHelperAndItsExceptionsRejectTheRow() {
        run.row.put("name", "O'Neil");
        RowScript lookup =
                starfish -> starfish.SmartLookup("person", "id", "name = '@@ORG:name@@' and id < ?", List.of(9));
        SmallRun.CAMEL.getRegistry().bind("lookup", lookup);
        assertThat(run.host().compile(new Script.Bean("lookup")).run()).isEqualTo(1L);
        assertThat(run.statements.get(0).parameters()).containsExactly("O'Neil", 9L);

        assertThatThrownBy(
                        run.host().compile(new Script.Java(starfish -> Integer.valueOf(starfish.Origin("name"))))::run)
                .isInstanceOf(RowFault.class)
                .hasMessageContaining("NumberFormatException");
        assertThatThrownBy(run.host().compile(new Script.Java(starfish -> {
                    throw new LinkageError();
                }))::run)
                .isInstanceOf(LinkageError.class);
        assertThatThrownBy(() -> run.host().compile(new Script.Bean("absent")))
                .isInstanceOf(InvalidJobException.class)
                .hasMessageContaining("no bean \"absent\"");
    }
}
