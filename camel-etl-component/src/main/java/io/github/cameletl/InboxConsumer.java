package io.github.cameletl;

import io.github.cameletl.engine.RunOptions;
import io.github.cameletl.engine.RunResult;
import io.github.cameletl.job.EtlException;
import io.github.cameletl.job.InvalidJobException;
import io.github.cameletl.job.Job;
import io.github.cameletl.job.Origin;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;
import org.apache.camel.support.DefaultConsumer;
import org.apache.camel.support.service.ServiceHelper;
import org.jspecify.annotations.Nullable;

/** Feeds a job from the endpoint that the option {@code inbox} names, and passes each run's result down its route. */
final class InboxConsumer extends DefaultConsumer {

    private final EtlEndpoint endpoint;
    private final String uri;
    private org.apache.camel.@Nullable Consumer source;

    InboxConsumer(EtlEndpoint endpoint, Processor processor, String uri) {
        super(endpoint, processor);
        this.endpoint = endpoint;
        this.uri = uri;
    }

    @Override
    protected void doStart() throws Exception {
        super.doStart();
        EtlComponent component = endpoint.getComponent();
        Job job = component.jobs().get(endpoint.getName());
        if (!(job.origin().from() instanceof Origin.Body)) {
            throw new InvalidJobException(
                    "Job \"" + job.name()
                            + "\" has an origin of its own, so an inbox cannot feed it. Remove its \"file\", \"query\" or \"uri\".");
        }
        source = new InboxRuns(component, job, RunOptions.DEFAULT, this::announce)
                .inbox(new Origin.Endpoint(uri, null))
                .consumer(failure -> getExceptionHandler().handleException(new EtlException(failure)));
        ServiceHelper.startService(source);
    }

    @Override
    protected void doStop() throws Exception {
        ServiceHelper.stopAndShutdownService(source);
        super.doStop();
    }

    private void announce(String name, RunResult result) {
        Exchange exchange = endpoint.createExchange();
        ResultMessages.fill(exchange.getMessage(), result);
        exchange.getMessage().setHeader(EtlConstants.ARRIVAL, name);
        try {
            getProcessor().process(exchange);
        } catch (Exception e) {
            getExceptionHandler().handleException(e);
        }
    }
}
