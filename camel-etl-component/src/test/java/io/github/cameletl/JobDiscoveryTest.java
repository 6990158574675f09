package io.github.cameletl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.cameletl.value.Json;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.camel.CatalogCamelContext;
import org.apache.camel.Route;
import org.apache.camel.main.Main;
import org.apache.camel.support.PluginHelper;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JobDiscoveryTest extends WholeJobFixture {

    @BeforeEach
    void writeJobs() {
        open();
        project.write("in.csv", "id\n1\n2\n");
        for (String name : List.of("one", "two")) {
            project.write(name + ".etl.yaml", "origin: {file: in.csv}\nstages: [{table: " + name + ", create: true}]");
        }
    }

    @Test
    void camelsRoutesLoaderLoadsAJobFileWithItsProject() throws Exception {
        PluginHelper.getRoutesLoader(project.camel)
                .loadRoutes(PluginHelper.getResourceLoader(project.camel)
                        .resolveResource("file:" + tmp.resolve("one.etl.yaml")));

        project.camel.createProducerTemplate().sendBody("etl:one", null);

        assertThat(project.db.count("one")).isEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void camelMainFindsJobFilesByPattern(boolean relative) throws Exception {
        Main main = new Main();
        Path folder = relative ? Path.of("").toAbsolutePath().relativize(tmp) : tmp;
        main.configure().withRoutesIncludePattern("file:" + folder + "/*.etl.yaml");
        main.start();
        try {
            assertThat(main.getCamelContext().getRoutes())
                    .extracting(Route::getId)
                    .containsExactlyInAnyOrder("etl-one", "etl-two");
            main.getCamelTemplate().sendBody("etl:two", null);
        } finally {
            main.stop();
        }
        assertThat(project.db.count("two")).isEqualTo(2);
    }

    @Test
    void theGeneratedMetadataListsEveryHeaderAndBindsTheOptions() throws Exception {
        Map<?, ?> schema =
                (Map<?, ?>) Json.read(((CatalogCamelContext) project.camel).getComponentParameterJsonSchema("etl"));
        List<Object> headers = new ArrayList<>();
        for (var constant : EtlConstants.class.getFields()) {
            headers.add(constant.get(null));
        }

        assertThat(List.<Object>copyOf(((Map<?, ?>) schema.get("headers")).keySet()))
                .containsAll(headers);
        assertThat(List.<Object>copyOf(((Map<?, ?>) schema.get("properties")).keySet()))
                .contains("name", "event", "restart");
        assertThat(project.camel.getComponent("etl").getEndpointPropertyConfigurer())
                .isNotNull();
        assertThatThrownBy(() -> project.camel.getEndpoint("etl:one?restrat=true"))
                .hasMessageContaining("restrat");
    }
}
