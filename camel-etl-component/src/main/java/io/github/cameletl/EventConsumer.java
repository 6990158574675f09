package io.github.cameletl;

import io.github.cameletl.engine.RunEvent;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;
import org.apache.camel.support.DefaultConsumer;
import org.jspecify.annotations.Nullable;

/** Starts an exchange for each event that a job raises. It runs on that job's thread, after its last commit. */
final class EventConsumer extends DefaultConsumer {

    private final Events events;
    private final @Nullable String id;

    EventConsumer(EtlEndpoint endpoint, Processor processor, Events events) {
        super(endpoint, processor);
        this.events = events;
        id = endpoint.getEvent();
    }

    void offer(RunEvent event) {
        if (event instanceof RunEvent.Custom custom && (id == null || id.equals(custom.id()))) {
            Exchange exchange = getEndpoint().createExchange();
            ResultMessages.fill(exchange.getMessage(), custom.result());
            exchange.getMessage().setHeader(EtlConstants.EVENT, custom.id());
            try {
                getProcessor().process(exchange);
            } catch (Exception e) {
                exchange.setException(e);
            }
            if (exchange.getException() != null) {
                getExceptionHandler()
                        .handleException("The route for event " + custom.id() + " failed", exchange.getException());
            }
        }
    }

    @Override
    protected void doStart() throws Exception {
        super.doStart();
        events.subscribe(this);
    }

    @Override
    protected void doStop() throws Exception {
        events.unsubscribe(this);
        super.doStop();
    }
}
