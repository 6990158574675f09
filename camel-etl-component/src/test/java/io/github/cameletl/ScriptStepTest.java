package io.github.cameletl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.icegreen.greenmail.junit5.GreenMailExtension;
import com.icegreen.greenmail.util.ServerSetupTest;
import io.github.cameletl.engine.RunResult;
import io.github.cameletl.testing.Database;
import io.github.cameletl.testing.TestProject;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.camel.Exchange;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.builder.RouteBuilder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class ScriptStepTest {

    @RegisterExtension
    static final GreenMailExtension SERVER = new GreenMailExtension(ServerSetupTest.SMTP.dynamicPort());

    @TempDir
    Path tmp;

    @Test
    void aScriptSeesAMapBodyAndItsResultBecomesTheBody() throws Exception {
        try (TestProject project = new TestProject(tmp, Database.SQLITE)) {
            ProducerTemplate step = route(
                    project,
                    "script=RAW(({last: Starfish.ParseName(vals.fullName, 'Last'), n: vals.n + 1, at: 'x://@@VAR:JobArgument@@'}) // note\n)");

            assertThat(step.requestBodyAndHeader(
                            "direct:in", Map.of("Full Name", "Ann O'Neil", "n", 1), EtlConstants.ARGUMENT, "a"))
                    .isEqualTo(Map.of("last", "O'Neil", "n", 2L, "at", "x://a"));
            assertThat(send(step, "text").getException()).hasMessageContainingAll("fullName", "must be a Map");
            assertThat(tmp.toFile().list()).containsExactly("etl-project.yaml");
        }
    }

    @ParameterizedTest
    @EnumSource(
            value = Database.class,
            names = {"SQLITE", "POSTGRESQL"})
    void whatAStepDoesCommitsOnlyIfItSucceedsAndAJobFindsIt(Database kind) throws Exception {
        try (TestProject project = new TestProject(tmp, kind)) {
            project.db.execute("create table t (k int)");
            project.write(
                    "etl-project.yaml",
                    project.read("etl-project.yaml") + "mail: {uri: 'smtp://127.0.0.1:"
                            + SERVER.getSmtp().getPort() + "', from: etl@example.org}");
            project.write("step.js", """
                    Starfish.ExecSQL("insert into t values (@@ORG:k@@)")
                    Starfish.XRefWrite("keys", vals.k, "{{tag}}")
                    Starfish.SendEmail("ann@example.org", "Got " + vals.k, "")
                    if (vals.k == 2) throw new Error("no twos")
                    if (vals.k == 3) Starfish.EndJob("no threes")
                    """);
            ProducerTemplate step = route(project, "scriptFile=step.js&parameter.tag=new");

            assertThat(send(step, Map.of("k", 2)).getException()).hasMessage("step.js:4: no twos");
            assertThat(send(step, Map.of("k", 3)).getException()).hasMessageContaining("no threes");
            assertThat(step.requestBody("direct:in", Map.of("k", 1))).isEqualTo(Map.of("k", 1));

            assertThat(project.rows("select k from t")).containsExactly("1");
            assertThat(SERVER.getReceivedMessages())
                    .extracting(letter -> letter.getSubject())
                    .containsExactly("Got 1");
            project.write("in.csv", "k\n1\n2\n3\n");
            RunResult job = project.run("""
                    origin: {file: in.csv}
                    operations: [{when: afterRow, script: "Starfish.ReturnValue += Starfish.XRefRead('keys', vals.k)"}]
                    """);
            assertThat(job.returnValue()).isEqualTo("new");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "const n = Number(Starfish.GetSetting('n')) + 1; Starfish.SaveSetting('n', n)",
                "const n = Starfish.ExecScalar('select count(*) from t') + 1"
            })
    void messagesAtTheSameTimeLoseNoUpdate(String count) throws Exception {
        try (TestProject project = new TestProject(tmp, Database.SQLITE)) {
            project.db.execute("create table t (n int)");
            project.camel.getRegistry().bind("crm", project.db.dataSource());
            Files.delete(tmp.resolve("etl-project.yaml"));
            project.write("step.js", count + "\nStarfish.ExecSQL('insert into t values (?)', [n])\nvals.k");
            ProducerTemplate step = route(project, "scriptFile=step.js&dataSource=#crm");

            List<CompletableFuture<Object>> replies = LongStream.range(0, 20)
                    .mapToObj(k -> step.asyncRequestBody("direct:in", Map.of("k", k)))
                    .toList();

            assertThat(replies)
                    .map(CompletableFuture::join)
                    .isEqualTo(LongStream.range(0, 20).boxed().toList());
            assertThat(project.rows("select count(distinct n), max(n) from t")).containsExactly("20|20");
        }
    }

    @Test
    void aScriptIsCompiledOnceAndMessagesShareOnlyItsLibrary() throws Exception {
        try (TestProject project = new TestProject(tmp, Database.SQLITE)) {
            project.write("etl-project.yaml", "scripts: [lib.js]");
            project.write("lib.js", "var calls = 0");
            project.write("step.js", """
                    Starfish.ReturnValue += ++calls + Starfish.GetJSON(0) + Starfish.XRefRead("list", "key")
                    Starfish.ParseJson('["left over"]')
                    Starfish.XRefWrite("list", "key", "kept")
                    if (calls == 2) Starfish.GotoNextRow()
                    """);
            ProducerTemplate step = route(project, "scriptFile=step.js");

            assertThat(Stream.generate(() -> send(step, "").getMessage()).limit(3))
                    .map(reply -> reply.getHeader(EtlConstants.RETURN_VALUE) + " " + reply.getHeader("after"))
                    .containsExactly("1 true", "2kept null", "3kept true");
            assertThat(tmp.resolve(".etl/state.db")).exists();
        }
    }

    @Test
    void aSyntaxErrorKeepsTheRouteFromStarting() {
        try (TestProject project = new TestProject(tmp, Database.SQLITE)) {
            project.write("step.js", "\nlet = = 1");

            assertThatThrownBy(() -> route(project, "scriptFile=step.js"))
                    .rootCause()
                    .hasMessageContaining("step.js:2");
        }
    }

    private ProducerTemplate route(TestProject project, String options) throws Exception {
        RouteBuilder.addRoutes(
                project.camel,
                routes -> routes.from("direct:in")
                        .to("etl:script?project=RAW(" + tmp + ")&" + options)
                        .setHeader("after", routes.constant(true)));
        return project.camel.createProducerTemplate();
    }

    private static Exchange send(ProducerTemplate step, Object body) {
        return step.request("direct:in", exchange -> exchange.getMessage().setBody(body));
    }
}
