package io.github.cameletl.endpoint;

import io.github.cameletl.http.Outage;
import io.github.cameletl.job.EtlException;
import java.time.Duration;
import java.util.function.Consumer;
import org.apache.camel.CamelContext;
import org.apache.camel.Endpoint;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.apache.camel.Producer;
import org.apache.camel.support.UnitOfWorkHelper;
import org.apache.camel.support.service.ServiceHelper;
import org.apache.camel.util.ObjectHelper;
import org.jspecify.annotations.Nullable;

/** A Camel producer that one run sends through. It starts with the first message. */
final class Outlet implements AutoCloseable {

    private final EndpointUri uri;
    private final Endpoint endpoint;
    private @Nullable Producer producer;

    Outlet(CamelContext camel, EndpointUri written) {
        // A reader of the folder sees no file until it is whole, and the old file until then.
        uri = written.isFolder() && !written.has("tempPrefix") && !written.contains("fileExist=Append")
                ? written.orElse("tempFileName", "RAW(.${file:onlyname}.part)").orElse("eagerDeleteTargetFile", "false")
                : written;
        endpoint = uri.endpoint(camel);
    }

    Endpoint endpoint() {
        return endpoint;
    }

    /** Sends one message. The exchange that comes back holds the reply or the failure. */
    Exchange send(Consumer<Message> fill) {
        Exchange exchange = endpoint.createExchange(org.apache.camel.ExchangePattern.InOnly);
        exchange.setProperty(Exchange.CHARSET_NAME, "UTF-8");
        fill.accept(exchange.getMessage());
        try {
            if (producer == null) {
                ServiceHelper.startService(endpoint);
                Producer made = endpoint.createProducer();
                ServiceHelper.startService(made);
                producer = made;
            }
            producer.process(exchange);
        } catch (Exception e) {
            exchange.setException(e);
        }
        UnitOfWorkHelper.doneSynchronizations(
                exchange, exchange.getExchangeExtension().handoverCompletions());
        return exchange;
    }

    /** An {@link Outage} if a connection failed, and otherwise a failure that no retry would mend. */
    EtlException failure(Exception cause) {
        String message = uri + " failed: " + uri.describe(cause) + ".";
        for (Throwable each : ObjectHelper.createExceptionIterable(cause)) {
            if (each instanceof java.net.SocketException
                    || each instanceof java.io.InterruptedIOException
                    || each instanceof java.net.UnknownHostException
                    || each instanceof java.util.concurrent.TimeoutException
                    || each instanceof org.apache.camel.ExchangeTimedOutException
                    || each instanceof java.sql.SQLTransientException
                    || each instanceof Outage) {
                return new Outage(message, Duration.ZERO, null);
            }
        }
        return new EtlException(message);
    }

    @Override
    public void close() {
        ServiceHelper.stopService(producer);
    }
}
