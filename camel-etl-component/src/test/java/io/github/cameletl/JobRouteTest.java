package io.github.cameletl;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.cameletl.engine.RunResult;
import io.github.cameletl.job.ErrorPolicy;
import io.github.cameletl.job.Job;
import io.github.cameletl.job.JobBuilder;
import io.github.cameletl.testing.Database;
import io.github.cameletl.testing.TestDatabase;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.Route;
import org.apache.camel.builder.AdviceWith;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.component.mock.MockEndpoint;
import org.apache.camel.impl.engine.DefaultTracer;
import org.apache.camel.spring.spi.SpringTransactionPolicy;
import org.apache.camel.test.junit5.CamelTestSupport;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.jdbc.datasource.TransactionAwareDataSourceProxy;

class JobRouteTest extends CamelTestSupport {

    private static final String PEOPLE = "id,name\n1,Ada\n2,Bob\n3,Cy\n";

    @TempDir
    static Path tmp;

    private final List<String> trace = new CopyOnWriteArrayList<>();
    private final TestDatabase db = Database.H2.create(tmp);

    @Override
    protected CamelContext createCamelContext() throws Exception {
        CamelContext camel = super.createCamelContext();
        camel.setTracing(true);
        camel.setTracer(new DefaultTracer() {
            @Override
            protected void dumpTrace(String line, Object node) {
                trace.add(line);
            }
        });
        return camel;
    }

    @Override
    protected RouteBuilder createRouteBuilder() {
        db.execute("create table person (id int primary key, name varchar(9))");
        return new JobRoutes(people("people").build());
    }

    @AfterEach
    void closeDatabase() {
        db.close();
    }

    private JobBuilder people(String name) {
        return Job.named(name)
                .folder(tmp)
                .destination(db.dataSource())
                .commitCount(2)
                .stage(s -> s.table("person"));
    }

    private Exchange send(String uri, Object body) {
        return template.send(uri, exchange -> exchange.getMessage().setBody(body));
    }

    @Test
    void aJobIsARouteThatRepliesWithItsResult() {
        Exchange reply = send("etl:people", PEOPLE);

        assertThat(context.getRoutes()).extracting(Route::getId).containsExactly("etl-people");
        assertThat(reply.getMessage().getBody(RunResult.class).written()).isEqualTo(3);
        assertThat(reply.getMessage().getHeaders())
                .containsEntry(EtlConstants.JOB, "people")
                .containsEntry(EtlConstants.STATUS, "complete")
                .containsEntry(EtlConstants.WRITTEN, 3L);
        assertThat(db.column("select name from person order by id")).containsExactly("Ada", "Bob", "Cy");
    }

    @Test
    void anAdvisedRouteShowsOneExchangeForEachWindow() throws Exception {
        AdviceWith.adviceWith(
                context,
                "etl-people",
                route -> route.weaveById("etl-people-dispatch").before().to("mock:windows"));
        MockEndpoint windows = getMockEndpoint("mock:windows");
        windows.expectedHeaderValuesReceivedInAnyOrder(EtlConstants.FIRST_ROW, 1L, 3L);

        send("etl:people", PEOPLE);

        windows.assertIsSatisfied();
        assertThat(windows.getExchanges().get(1).getMessage().getBody())
                .isEqualTo(List.of(Map.of("id", "3", "name", "Cy")));
        assertThat(db.count("person")).isEqualTo(3);
    }

    @Test
    void aStoppedRouteRunsNothingUntilItIsStarted() throws Exception {
        context.getRouteController().stopRoute("etl-people");
        assertThat(send("etl:people", PEOPLE).getException()).hasMessageContaining("etl-people is not started");
        assertThat(db.count("person")).isZero();

        context.getRouteController().startRoute("etl-people");
        assertThat(send("etl:people", PEOPLE).getException()).isNull();
        assertThat(db.count("person")).isEqualTo(3);
    }

    @Test
    void tracingShowsWindowsAndNoRowValues() {
        send("etl:people", PEOPLE);

        assertThat(String.join("\n", trace))
                .contains("etl-people", "Rows 1 to 2")
                .doesNotContain("Ada");
    }

    @Test
    void aFailedRunFailsTheExchangeAndOneWithRejectsHasItsOwnStatus() throws Exception {
        String bad = "id,name\n1,Ada\ntwo,Bob\n";
        context.addRoutes(new JobRoutes(people("lenient")
                .onError(e -> e.action(ErrorPolicy.Action.DISCARD_RECORD))
                .build()));

        Exchange failed = send("etl:people", bad);
        assertThat(failed.getException()).isInstanceOf(RunFailedException.class).hasMessageContaining("row 2");
        assertThat(failed.getMessage().getBody()).isEqualTo(bad);

        Exchange lenient = send("etl:lenient", bad);
        assertThat(lenient.getException()).isNull();
        assertThat(lenient.getMessage().getHeader(EtlConstants.STATUS)).isEqualTo("completeWithRejects");
    }

    @Test
    void eachKindOfBodyIsAnOrigin() throws IOException {
        List<Object> bodies = List.of(
                "id,name\n1,Köln\n".getBytes(StandardCharsets.UTF_8),
                new ByteArrayInputStream("id,name\n2,Köln\n".getBytes(StandardCharsets.UTF_8)),
                Files.writeString(tmp.resolve("body.csv"), "id,name\n3,Köln\n").toFile(),
                Map.of("id", 4, "name", "Köln"),
                List.of(Map.of("id", 5, "name", "Köln")),
                Stream.of(List.of("id", "name"), List.of(6, "Köln")));

        bodies.forEach(
                body -> assertThat(send("etl:people", body).getException()).isNull());

        assertThat(db.column("select id from person where name = 'Köln' order by id"))
                .containsExactly("1", "2", "3", "4", "5", "6");
    }

    @Test
    void aHeaderOutranksTheEndpointsParameterWhichOutranksTheDefault() throws Exception {
        context.addRoutes(new JobRoutes(Job.named("named")
                .folder(tmp)
                .destination(db.dataSource())
                .parameter("who", "default")
                .stage(s -> s.table("person").map("id", "id").map("name", m -> m.value("{{who}}")))
                .build()));

        send("etl:named", Map.of("id", 1));
        send("etl:named?parameter.who=uri", Map.of("id", 2));
        template.sendBodyAndHeader(
                "etl:named?parameter.who=uri", Map.of("id", 3), EtlConstants.PARAMETERS, Map.of("who", "header"));

        assertThat(db.column("select name from person order by id")).containsExactly("default", "uri", "header");
    }

    @Test
    void anUnknownJobIsNamedWithASuggestion() {
        assertThat(send("etl:peeple", PEOPLE).getException()).hasMessageContaining("Did you mean");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aJobNeverCommitsItsCallersTransaction(boolean transactionAware) throws Exception {
        db.execute("create table audit (id int)");
        DataSource shared = db.dataSource();
        context.getRegistry().bind("shared", shared);
        context.getRegistry().bind("required", new SpringTransactionPolicy(new DataSourceTransactionManager(shared)));
        context.addRoutes(new JobRoutes(people("inner")
                .destination(transactionAware ? new TransactionAwareDataSourceProxy(shared) : shared)
                .build()));
        RouteBuilder.addRoutes(
                context,
                route -> route.from("direct:caller")
                        .transacted("required")
                        .to("sql:insert into audit values (1)?dataSource=#shared&noop=true")
                        .to("etl:inner")
                        .throwException(new IllegalStateException("after the job")));

        assertThat(send("direct:caller", PEOPLE).getException()).hasMessageContaining("after the job");

        assertThat(db.count("audit")).isZero();
        assertThat(db.count("person")).isEqualTo(3);
    }
}
