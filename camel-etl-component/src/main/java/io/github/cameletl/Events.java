package io.github.cameletl;

import io.github.cameletl.engine.RunEvent;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.camel.CamelContext;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Hands runs' events to Camel's notifiers and to the routes that consume them. A listener cannot fail a run. */
final class Events {

    private static final Logger LOG = LoggerFactory.getLogger(Events.class);

    private final List<EventConsumer> consumers = new CopyOnWriteArrayList<>();

    void subscribe(EventConsumer consumer) {
        consumers.add(consumer);
    }

    void unsubscribe(EventConsumer consumer) {
        consumers.remove(consumer);
    }

    void publish(CamelContext camel, RunEvent event) {
        try {
            camel.getManagementStrategy().notify(new EtlEvent(event));
        } catch (Exception e) {
            LOG.warn("An event notifier failed for job \"{}\"", event.job(), e);
        }
        consumers.forEach(consumer -> consumer.offer(event));
    }
}
