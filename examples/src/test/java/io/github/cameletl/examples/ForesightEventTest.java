package io.github.cameletl.examples;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.cameletl.RunFailedException;
import io.github.cameletl.engine.RunEvent;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.camel.Exchange;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.spi.CamelEvent;
import org.apache.camel.support.EventNotifierSupport;
import org.apache.camel.test.junit5.CamelTestSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ForesightEventTest extends CamelTestSupport {

    @Override
    protected RouteBuilder createRouteBuilder() {
        return new RouteBuilder() {
            @Override
            public void configure() {
                from("etl:events?event=CUSTOM_EVENT").to("etl:incidents");
            }
        };
    }

    @Test
    void theEventReachesANotifierAndStartsAnotherJob(@TempDir Path tmp) throws Exception {
        Example example = new Example("foresight-copy", tmp);
        example.addJobsTo(context);
        List<String> heard = new ArrayList<>();
        context.getManagementStrategy().addEventNotifier(new EventNotifierSupport() {
            @Override
            public void notify(CamelEvent event) {
                if (event.getSource() instanceof RunEvent.Custom custom) {
                    heard.add(custom.id() + " " + custom.result().status());
                }
            }
        });

        Exchange exchange = template.send("etl:countries", nothing -> {});

        assertThat(exchange.getException()).isInstanceOf(RunFailedException.class);
        assertThat(heard).containsExactly("CUSTOM_EVENT stopped");
        assertThat(example.sql("world.db", "select origin_row from incident where outcome = 'rejected' order by 1"))
                .containsExactly("13", "37", "52");
        assertThat(example.sql("world.db", "select count(*) from incident")).containsExactly("30");
    }
}
