package io.github.cameletl.script;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.cameletl.engine.Scripts;
import io.github.cameletl.job.EtlException;
import io.github.cameletl.job.Operation;
import io.github.cameletl.job.Script;
import io.github.cameletl.job.Starfish;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SandboxTest extends InSmallRun {

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Java",
                "Packages",
                "java",
                "Polyglot",
                "Graal",
                "load",
                "loadWithNewGlobal",
                "print",
                "printErr",
                "quit",
                "exit",
                "require",
                "process"
            })
    void theHostIsOutOfReach(String name) {
        assertGives("typeof " + name, "undefined");
    }

    @Test
    void theHelpersFunctionsShowNoJavaMembers() {
        assertGives("[typeof Starfish.Origin.getClass, Object.keys(Starfish.Origin)]", list("undefined", list()));
    }

    @Test
    void zoneAndLocaleAreFixed() {
        assertGives("new Date(2024, 0, 2).toISOString()", "2024-01-02T00:00:00.000Z");
        assertGives("['I'.toLowerCase(), 'I'.toLocaleLowerCase(), 1234.5.toLocaleString()]", list("i", "i", "1,234.5"));
    }

    @Test
    void theConsoleGoesToTheLog() {
        run.eval("console.log('a', 1, {b: [2]}, null); console.warn(new Error('w')); console.error('e')");
        assertThat(run.calls).containsExactly("INFO a 1 {\"b\":[2]} null", "WARNING Error: w", "ERROR e");
    }

    @ParameterizedTest
    @ValueSource(strings = {"count = 1", "globalThis.count = 1", "Math = 1"})
    void aGlobalCannotBeAssigned(String script) {
        assertRejects(script, "job.etl.yaml:10", "Starfish.SaveSetting");
    }

    @Test
    void libraryStateLastsForOneRunAndNoOtherSeesIt() throws Exception {
        Callable<Object> countRows = () -> {
            try (SmallRun own = new SmallRun()) {
                own.library.add(new Script.JavaScript(
                        "var rows = 0; let calls = 0; function next() { return ++calls }", "shared.js", 1));
                Scripts.Compiled script = own.host().compile(SmallRun.script("[++rows, next()]"));
                script.run();
                script.run();
                return script.run();
            }
        };
        ExecutorService threads = Executors.newFixedThreadPool(2);
        try {
            for (Future<Object> count : threads.invokeAll(List.of(countRows, countRows))) {
                assertThat(count.get()).isEqualTo(list(3L, 3L));
            }
        } finally {
            threads.shutdown();
        }
    }

    @Test
    void theVariablesOfAStatelessLibraryAreFrozen() {
        run.stateless = true;
        run.library.add(new Script.JavaScript("var rows = 0", "shared.js", 1));
        assertRejects("++rows", "\"rows\" cannot be assigned");
    }

    @Test
    void aLibraryThatThrowsStopsTheJobBeforeItsRows() {
        run.library.add(new Script.JavaScript("\nnull.a", "shared.js", 1));
        assertInvalid("1", "shared.js:2: TypeError");
    }

    @Test
    void endlessRecursionRejectsOnlyItsRow() {
        assertRejects("function f() { return f() + 1 }\nf()", "call stack");
        assertRejects("function f() { return Starfish.JobName + f() }\nf()", "call stack");
        assertGives("1", 1L);
    }

    @Test
    void aRejectedPromiseIsNotLost() {
        assertRejects("(async () => { throw new Error('late') })(); 1", "late");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "while (true);",
                "for (;;) try { for (;;); } catch (e) {} finally { continue }",
                "while (true) Starfish.CurrentRow",
                "({get a() { for (;;); }})",
                "/^(a+)+\\1b/.test('a'.repeat(60) + 'cb')"
            })
    void anEndlessScriptEndsTheRun(String script) {
        run.timeout = Duration.ofMillis(100);
        assertThatThrownBy(() -> run.eval(script))
                .isInstanceOf(EtlException.class)
                .hasMessageContainingAll("job.etl.yaml:10", "stopped after 0.1 s", "scriptTimeout");
        assertThat(Thread.interrupted()).isFalse();
    }

    @Test
    void waitingForTheEngineDoesNotCountAgainstAScript() {
        run.timeout = Duration.ofMillis(400);
        run.onTotalRows = () -> new CompletableFuture<>()
                .completeOnTimeout(0, 700, TimeUnit.MILLISECONDS)
                .join();
        assertGives("Starfish.TotalRows", "12");
    }

    @Test
    void aRunawayAllocationEndsItsRunAndNotTheJvm() throws Exception {
        // Newer JVMs warn about native access. Nothing else may be printed, by the warm-up or by the interpreter.
        assertThat(inSmallJvm(Runaway.class, "-XX:+ExitOnOutOfMemoryError")
                        .lines()
                        .filter(line -> !line.isEmpty() && !line.startsWith("WARNING: ")))
                .satisfiesExactly(
                        line -> assertThat(line).isEqualTo("garbage is no fault"),
                        line -> assertThat(line).contains("job.etl.yaml:10", "too much memory"),
                        line -> assertThat(line).isEqualTo("the next run works"));
    }

    @Test
    void aJobWithoutJavaScriptLoadsNoneOfGraal() throws Exception {
        assertThat(inSmallJvm(JavaOnly.class, "-verbose:class"))
                .contains("ran contacts")
                .doesNotContain("org.graalvm");
    }

    private static String inSmallJvm(Class<?> main, String option) throws Exception {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        Process process = new ProcessBuilder(
                        java,
                        "-Xmx128m",
                        "-XX:+UseSerialGC",
                        option,
                        "-cp",
                        System.getProperty("java.class.path"),
                        main.getName())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }

    static final class Runaway {
        public static void main(String[] arguments) throws SQLException {
            try (SmallRun run = new SmallRun()) {
                run.operations.add(new Operation(Operation.When.AFTER_ROW, SmallRun.script("1"), null, null));
                ScriptHost.warmUp(run.job());
                System.out.println(
                        run.eval("for (let i = 0; i < 20000; i++) new Uint8Array(30000); 'garbage is no fault'"));
                run.eval("const all = []; for (;;) all.push({text: 'row ' + all.length})");
            } catch (EtlException e) {
                System.out.println(e.getMessage());
            }
            try (SmallRun run = new SmallRun()) {
                System.out.println(run.eval("'the next run works'"));
            }
        }
    }

    static final class JavaOnly {
        public static void main(String[] arguments) throws SQLException {
            try (SmallRun run = new SmallRun()) {
                Script script = new Script.Java(Starfish::JobName);
                run.operations.add(new Operation(Operation.When.AFTER_ROW, script, null, "name"));
                ScriptHost.warmUp(run.job());
                ScriptHost.check(run.job());
                System.out.println("ran " + run.host().compile(script).run());
            }
        }
    }
}
