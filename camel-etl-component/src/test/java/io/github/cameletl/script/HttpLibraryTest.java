package io.github.cameletl.script;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.github.cameletl.engine.RowFault;
import io.github.cameletl.engine.RunOptions;
import io.github.cameletl.engine.RunResult;
import io.github.cameletl.job.EtlException;
import io.github.cameletl.job.Job;
import io.github.cameletl.testing.Database;
import io.github.cameletl.testing.TestProject;
import io.github.cameletl.value.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HttpLibraryTest extends InSmallRun {

    private static final String CLIENT =
            "const http = importNamespace('System.Net.Http'), sys = importNamespace('System');"
                    + "const client = new http.HttpClient(), url = '{{url}}';";

    private final List<String> received = new CopyOnWriteArrayList<>();
    private final CountDownLatch hanging = new CountDownLatch(1);
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final List<HttpServer> servers = new ArrayList<>();
    private String url;

    @BeforeEach
    void start() throws IOException {
        url = serve();
        run.parameters.put("url", url);
    }

    @AfterEach
    void stop() {
        threads.shutdownNow();
        servers.forEach(server -> server.stop(0));
    }

    private String serve() throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", this::answer);
        server.setExecutor(threads);
        server.start();
        servers.add(server);
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    private void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            received.add(String.join(
                    "|",
                    exchange.getRequestMethod() + " " + exchange.getRequestURI(),
                    exchange.getRequestHeaders().getFirst("Authorization"),
                    exchange.getRequestHeaders().getFirst("Content-Type"),
                    new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.UTF_8)));
            String path = exchange.getRequestURI().getPath();
            if (path.equals("/drop")) {
                return;
            }
            exchange.getResponseHeaders()
                    .add("Location", String.valueOf(exchange.getRequestURI().getQuery()));
            exchange.getResponseHeaders().add("Content-Type", "application/json; charset=iso-8859-1");
            exchange.sendResponseHeaders(path.matches("/\\d+") ? Integer.parseInt(path.substring(1)) : 200, 0);
            exchange.getResponseBody().write("{\"name\":\"Zoë\"}".getBytes(StandardCharsets.ISO_8859_1));
            while (path.equals("/endless")) {
                exchange.getResponseBody().write(new byte[1 << 16]);
            }
            if (path.equals("/hang")) {
                exchange.getResponseBody().flush();
                hanging.countDown();
                new CountDownLatch(1).await();
            }
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
        }
    }

    private void assertFails(String script, String... message) {
        assertThatThrownBy(() -> run.eval(CLIENT + script))
                .isExactlyInstanceOf(EtlException.class)
                .hasMessageContainingAll(message)
                .hasMessageNotContaining("s3cret");
    }

    @Test
    void aMessageIsSentAndItsAnswerRead() {
        assertGives(CLIENT + """
                const request = new http.HttpRequestMessage(http.HttpMethod.Get, url + '/people?q=a é');
                const answer = this.client.SendAsync(request).Result;
                [answer.StatusCode === importNamespace('System.Net').HttpStatusCode.OK, answer.ReasonPhrase,
                 answer.Content.Headers.ContentType.MediaType, answer.Headers.GetValues('location').First().length > 0,
                 JSON.parse(answer.Content.ReadAsStringAsync().Result).name]
                """, list(true, "OK", "application/json", true, "Zoë"));
        assertThat(received).containsExactly("GET /people?q=a%20%C3%A9|null|null|");
        assertThat(run.calls).isEmpty();
    }

    @Test
    void aCustomerIsCreated() {
        assertGives(CLIENT + """
                const request = new http.HttpRequestMessage(http.HttpMethod.Post, url + '/201');
                const customer = importNamespace('Newtsoft.Json').JsonConvert.SerializeObject({name: 'Åsa'});
                request.Content = new http.StringContent(customer, http.Encoding.UTF8, 'application/json');
                request.Headers.Add('Authorization', 'Bearer k');
                (await client.SendAsync(request)).EnsureSuccessStatusCode().ReasonPhrase
                """, "Created");
        assertThat(received).containsExactly("POST /201|Bearer k|application/json; charset=utf-8|{\"name\":\"Åsa\"}");
        assertThat(run.calls).containsExactly("POST " + url);
    }

    @Test
    void theShortcutsUseTheClientsAddressAndHeaders() {
        run.eval(CLIENT + """
                client.BaseAddress = new sys.Uri(url + '/v1/');
                client.DefaultRequestHeaders.Authorization = new (importNamespace('System.Net.Http.Headers').AuthenticationHeaderValue)('Basic', 'k');
                client.DefaultRequestHeaders.Accept.Add('text/csv');
                await client.PostAsync('form', new http.FormUrlEncodedContent({a: 'x y', b: '&='}));
                await client.PutAsync('/bytes', new http.ByteArrayContent([104, 105]));
                await client.DeleteAsync('?id=1');
                null
                """);
        assertThat(received)
                .containsExactly(
                        "POST /v1/form|Basic k|application/x-www-form-urlencoded|a=x+y&b=%26%3D",
                        "PUT /bytes|Basic k|null|hi", "DELETE /v1/?id=1|Basic k|null|");
    }

    @Test
    void aPreviewOnlyReads() {
        run.preview = true;
        assertGives(
                CLIENT
                        + "[client.PostAsync(url, null).Result.ReasonPhrase, client.GetAsync(url + '/a').Result.ReasonPhrase]",
                list("Not sent", "OK"));
        assertThat(received).containsExactly("GET /a|null|null|");
    }

    @Test
    void aRedirectTakesNoHeaderToAnotherServerAndTurnsNoWriteIntoARead() throws IOException {
        run.parameters.put("other", serve());
        assertGives(CLIENT + """
                client.DefaultRequestHeaders.Add('Authorization', 'k');
                [client.GetAsync(url + '/302?/near'), client.GetAsync(url + '/302?{{other}}/far'),
                 client.PostAsync(url + '/302?/lost'), client.PostAsync(url + '/307?{{other}}/lost')].map(task => task.Result.StatusCode)
                """, list(200L, 200L, 302L, 307L));
        assertThat(received).hasSize(6).contains("GET /near|k|null|", "GET /far|null|null|");
    }

    @Test
    void aServersFaultFailsTheRunUnlessItIsCaught() {
        assertFails(
                "await client.GetStringAsync(url + '/503?key=s3cret')",
                "job.etl.yaml:10: GET " + url + " was answered with 503");
        assertFails("client.PostAsync(url + '/drop?key=s3cret')", "POST " + url + " failed");
        assertThat(received).hasSize(2);
        assertRejects(CLIENT + "client.GetStringAsync(url + '/404')", "404 Not Found");
        assertGives(CLIENT + "try { client.GetStringAsync(url + '/503') } catch (e) { e instanceof Error }", true);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "client.GetAsync(url.replace('//', '//me:s3cret@')) | Authorization header",
                "client.GetAsync('/s3cret') | BaseAddress",
                "client.GetAsync(url + '/s3cret##') | not valid",
                "client.DefaultRequestHeaders.Add('X-Key', 's3cret\\r\\nX: y'); client.GetAsync(url) | line break",
                "client.DefaultRequestHeaders.Add('X-Key: s3cret'); client.GetAsync(url) | name and the value apart",
                "client.DefaultRequestHeaders.Add('Host', 's3cret'); client.GetAsync(url) | leave it out",
                "client.PostAsync(url, 's3cret') | StringContent"
            })
    void aBadRequestIsRefusedWithoutItsSecret(String script, String message) {
        assertThatThrownBy(() -> run.eval(CLIENT + script))
                .isInstanceOf(RowFault.class)
                .hasMessageContaining(message)
                .hasMessageNotContaining("s3cret");
        assertThat(received).isEmpty();
    }

    @Test
    void anEndlessAnswerIsRefused() {
        assertRejects(CLIENT + "client.GetAsync(url + '/endless')", "more than 64 MiB");
    }

    @Test
    void theClientsTimeoutCoversTheBody() {
        assertFails(
                "client.Timeout = sys.TimeSpan.FromMilliseconds(200); client.GetAsync(url + '/hang?s3cret')",
                "did not finish in 0.2 s",
                "HttpClient.Timeout");
    }

    @Test
    void aHungCallEndsItsRunAndNoOther(@TempDir Path folder) {
        try (TestProject project = project(folder)) {
            String hung = job("for (;;) try { client.GetAsync(url + '/hang?s3cret') } catch (e) {}");
            assertThat(TestProject.summary(project.run(job("client.GetAsync(url).Result.StatusCode"))))
                    .startsWith("complete");
            assertThat(TestProject.summary(project.run(hung + "scriptTimeout: 2\n")))
                    .startsWith("failed")
                    .contains("stopped after 2 s while it waited for GET " + url)
                    .doesNotContain("s3cret");
            assertThat(Thread.currentThread().isInterrupted()).isFalse();
            assertThat(TestProject.summary(project.run(job("client.GetAsync(url).Result.StatusCode"))))
                    .startsWith("complete");
        }
    }

    @Test
    void aHungCallIsCancelledWithItsRun(@TempDir Path folder) throws Exception {
        try (TestProject project = project(folder)) {
            Job job = project.add(job("client.GetAsync(url + '/hang')"));
            CompletableFuture<RunResult> result = new CompletableFuture<>();
            Future<?> runner = threads.submit(() -> result.complete(project.run(job, RunOptions.DEFAULT)));
            assertThat(hanging.await(1, TimeUnit.MINUTES)).isTrue();
            runner.cancel(true);
            assertThat(TestProject.summary(result.get(1, TimeUnit.MINUTES))).startsWith("cancelled");
        }
    }

    @Test
    void aReplayedWindowPostsNoRowTwice(@TempDir Path folder) {
        try (TestProject project = project(folder)) {
            String yaml =
                    job("try { client.PostAsync(url + '/' + vals.id + 'th') } catch (e) {} vals.id == 3 ? 1 : vals.id");
            assertThat(TestProject.summary(project.run(yaml + "onError: {action: discardRecord}\n")))
                    .startsWith("completeWithRejects 4=3+0+1+0");
            assertThat(received)
                    .map(line -> line.substring(0, 7))
                    .containsExactly("POST /1", "POST /2", "POST /3", "POST /4");
        }
    }

    private static TestProject project(Path folder) {
        TestProject project = new TestProject(folder, Database.SQLITE);
        project.db.execute("create table t (id integer, n integer)", "create unique index once on t (n) where n < 100");
        project.write("in.csv", "id\n1\n2\n3\n4\n");
        return project;
    }

    private String job(String script) {
        return "parameters: {url: \"" + url
                + "\"}\norigin: {file: in.csv}\nstages: [{table: t, map: {id: id, n: {script: "
                + Json.write(CLIENT + script) + "}}}]\n";
    }
}
