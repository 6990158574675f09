package io.github.cameletl.endpoint;

import io.github.cameletl.engine.Receiver;
import io.github.cameletl.engine.RowFault;
import io.github.cameletl.http.Outage;
import io.github.cameletl.http.Patience;
import io.github.cameletl.job.EtlException;
import io.github.cameletl.job.Stage;
import io.github.cameletl.value.Json;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.apache.camel.ValidationException;
import org.apache.camel.util.ObjectHelper;
import org.jspecify.annotations.Nullable;

/** Sends records to any Camel producer, and tells a refusal of them from a failure of the endpoint. */
final class ProducerReceiver implements Receiver {

    private final Envelope envelope;
    private final EndpointUri uri;
    private final Outlet outlet;
    private final Patience patience;

    ProducerReceiver(Envelope envelope, EndpointUri uri, Outlet outlet, Patience patience) {
        this.envelope = envelope;
        this.uri = uri;
        this.outlet = outlet;
        this.patience = patience;
    }

    @Override
    public List<@Nullable Object> send(List<Map<String, @Nullable Object>> records, String key) {
        Map<String, String> headers = envelope.headers(records, key, false);
        Message reply = patience.bear(() -> judge(outlet.send(message -> {
            fill(message, records);
            headers.forEach(message::setHeader);
        })));
        return envelope.ids(records.size(), () -> {
            Object body = reply.getBody();
            return body instanceof Map || body instanceof List ? body : reply.getBody(String.class);
        });
    }

    private void fill(Message message, List<Map<String, @Nullable Object>> records) {
        if (envelope.target.statement() != null) {
            message.setBody(envelope.target.statement());
            // Camel JDBC binds headers; a map keeps a column from being taken for one of its own.
            message.setHeader("CamelJdbcParameters", records.get(0));
        } else {
            Object body = envelope.body(records);
            message.setBody(
                    envelope.target.body() == Stage.Body.MAP || uri.scheme().equals("sql") ? body : Json.write(body));
        }
    }

    private Message judge(Exchange exchange) {
        Exception failure = exchange.getException();
        Integer status = failure == null
                ? exchange.getMessage().getHeader(Exchange.HTTP_RESPONSE_CODE, Integer.class)
                : statusOf(failure);
        if (status != null && status >= 300) {
            String answer = uri + " answered " + status + ".";
            if (envelope.target.rejectOn().contains(status)) {
                throw new RowFault(null, answer);
            }
            throw Outage.isMeantBy(status) ? new Outage(answer, Duration.ZERO, null) : new EtlException(answer);
        } else if (failure == null) {
            return exchange.getMessage();
        }
        for (Throwable cause : ObjectHelper.createExceptionIterable(failure)) {
            if (cause instanceof RowFault fault) {
                throw fault;
            } else if (cause instanceof ValidationException || (cause instanceof SQLException sql && isBadData(sql))) {
                throw new RowFault(null, uri + " refused it: " + uri.describe(cause));
            }
        }
        throw outlet.failure(failure);
    }

    private static boolean isBadData(SQLException failure) {
        return String.valueOf(failure.getSQLState()).matches("2[23].*");
    }

    /** Camel's HTTP components throw exceptions that share this method, and no type that is always on the class path. */
    private static @Nullable Integer statusOf(Exception failure) {
        for (Throwable cause : ObjectHelper.createExceptionIterable(failure)) {
            try {
                if (cause.getClass().getMethod("getStatusCode").invoke(cause) instanceof Integer status) {
                    return status;
                }
            } catch (ReflectiveOperationException none) {
                // The next cause may have one.
            }
        }
        return null;
    }
}
