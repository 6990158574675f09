package io.github.cameletl.examples;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.cameletl.EtlComponent;
import io.github.cameletl.engine.RunOptions;
import io.github.cameletl.engine.Status;
import io.github.cameletl.testing.WebServer;
import io.github.cameletl.testing.WebServer.Answer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.camel.CamelContext;
import org.apache.camel.impl.DefaultCamelContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PagedApiTest {

    @Test
    void allPagesAreLoadedAndASecondRunDoublesNothing(@TempDir Path tmp) throws Exception {
        Example example = new Example("paged-api", tmp);
        Map<String, String> replies = Map.of(
                "/token", "{\"access_token\": \"granted\"}",
                "/api/products?limit=2", Files.readString(example.folder.resolve("pages/1.json")),
                "/api/products?limit=2&after=A-200", Files.readString(example.folder.resolve("pages/2.json")));
        try (WebServer shop = new WebServer();
                CamelContext camel = new DefaultCamelContext()) {
            shop.answers =
                    call -> call.target().equals("/token") || "Bearer granted".equals(call.header("Authorization"))
                            ? Answer.ok(replies.get(call.target()))
                            : Answer.of(401, "");
            example.addJobsTo(camel);
            camel.start();
            EtlComponent etl = camel.getComponent(EtlComponent.SCHEME, EtlComponent.class);
            RunOptions options = RunOptions.DEFAULT.withParameters(Map.of("shop", shop.url(), "secret", "test"));

            assertThat(etl.run("products", options, null).written()).isEqualTo(3);
            assertThat(etl.run("products", options, null).status()).isEqualTo(Status.COMPLETE);
        }
        assertThat(example.sql("shop.db", "select sku, name, stock, supplier from product order by sku"))
                .containsExactly(
                        "A-100|Hammer|14|Arden Tools",
                        "A-200|Chisel|0|Arden Tools",
                        "B-300|Spirit level|6|Birch & Sons");
    }
}
