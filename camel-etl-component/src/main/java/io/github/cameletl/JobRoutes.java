package io.github.cameletl;

import io.github.cameletl.engine.Dispatch;
import io.github.cameletl.job.Job;
import io.github.cameletl.script.ScriptHost;
import org.apache.camel.builder.RouteBuilder;

/** Adds a job to a Camel context, as the route {@code etl-<job>}. */
public final class JobRoutes extends RouteBuilder {

    private final Job job;

    public JobRoutes(Job job) {
        this.job = job;
    }

    @Override
    public void configure() {
        ScriptHost.warmUp(job);
        getContext()
                .getComponent(EtlComponent.SCHEME, EtlComponent.class)
                .jobs()
                .add(job, getContext());
        String id = "etl-" + job.name();
        from(EtlComponent.SCHEME + ":" + job.name() + "?emit=windows")
                .routeId(id)
                .errorHandler(PolicyErrorHandler.of(job.onError()))
                .streamCache("false")
                .process(exchange -> exchange.getProperty(WindowConsumer.DISPATCH, Dispatch.class)
                        .proceed())
                .id(id + "-dispatch");
    }
}
