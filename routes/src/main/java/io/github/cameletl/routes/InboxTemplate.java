package io.github.cameletl.routes;

import org.apache.camel.builder.RouteBuilder;

/**
 * A route template that runs a job for each file or attachment that arrives, and then archives it or moves it aside.
 * Its parameters are {@code job}, which has no origin of its own; {@code uri}, a folder, a mailbox or another
 * consumer; and {@code results}, the endpoint that gets each run's result.
 */
public final class InboxTemplate extends RouteBuilder {

    public static final String ID = "etl-inbox";

    @Override
    public void configure() {
        routeTemplate(ID)
                .templateParameter("job")
                .templateParameter("uri")
                .templateParameter("results", "log:etl-inbox?showExchangePattern=false&showBodyType=false")
                .from("etl:{{job}}?inbox=RAW({{uri}})")
                .to("{{results}}");
    }
}
