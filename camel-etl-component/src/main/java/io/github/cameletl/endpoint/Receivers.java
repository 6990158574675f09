package io.github.cameletl.endpoint;

import io.github.cameletl.engine.Parameters;
import io.github.cameletl.engine.Receiver;
import io.github.cameletl.engine.Request;
import io.github.cameletl.http.Addresses;
import io.github.cameletl.http.HttpConnection;
import io.github.cameletl.http.Patience;
import io.github.cameletl.job.Api;
import io.github.cameletl.job.EtlException;
import io.github.cameletl.job.Job;
import io.github.cameletl.job.Stage;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.camel.CamelContext;
import org.jspecify.annotations.Nullable;

/** Opens the endpoints that a run's stages send to, and closes them with the run. */
public final class Receivers implements AutoCloseable {

    private final CamelContext camel;
    private final Job job;
    private final Parameters parameters;
    private final Patience patience;
    private final List<Outlet> outlets = new ArrayList<>();

    public Receivers(CamelContext camel, Request request) {
        this.camel = camel;
        job = request.job();
        parameters = request.parameters();
        patience = new Patience(job.settings().retryFor(), request.cancelled());
    }

    /** Checks the endpoint's address, and connects to nothing yet. */
    public Receiver open(Stage stage, List<String> columns) {
        Stage.Endpoint target = (Stage.Endpoint) stage.target();
        Envelope envelope = new Envelope(stage, target, columns, parameters);
        Receiver receiver = target.api() != null || Api.isHttp(parameters.resolve(target.uri()))
                ? http(envelope, columns)
                : producer(envelope, columns);
        return (List<Map<String, @Nullable Object>> records, String key) -> {
            try {
                return receiver.send(records, key);
            } catch (EtlException e) {
                throw new Receiver.Undelivered(String.valueOf(e.getMessage()), e);
            }
        };
    }

    private Receiver http(Envelope envelope, List<String> columns) {
        Stage.Endpoint target = envelope.target;
        RecordTemplate address = new RecordTemplate(
                Addresses.fill(target.uri(), Parameters.PLACEHOLDER, parameters::resolve),
                columns,
                UnaryOperator.identity());
        return new HttpReceiver(
                envelope,
                address,
                HttpConnection.of(job, target.api(), address.start(), parameters::resolve, patience));
    }

    private Receiver producer(Envelope envelope, List<String> columns) {
        EndpointUri uri = EndpointUri.of(envelope.target.uri(), job.folder(), parameters::resolve);
        if (columns.stream().anyMatch(column -> uri.contains("${" + column + "}"))) {
            throw new EtlException("a column cannot be part of a Camel URI, where it could set options. Send it with"
                    + " \"headers\", such as CamelFileName.");
        } else if (envelope.target.method() != null) {
            throw new EtlException("\"method\" is for an HTTP service. Remove it.");
        }
        EndpointUri bound = uri.scheme().equals("jdbc")
                ? uri.orElse("useHeadersAsParameters", "true").orElse("allowNamedParameters", "true")
                : uri;
        Outlet outlet = new Outlet(camel, bound);
        outlets.add(outlet);
        return new ProducerReceiver(envelope, bound, outlet, patience);
    }

    @Override
    public void close() {
        outlets.forEach(Outlet::close);
    }
}
