package io.github.cameletl.endpoint;

import io.github.cameletl.engine.Receiver;
import io.github.cameletl.engine.RowFault;
import io.github.cameletl.http.Addresses;
import io.github.cameletl.http.HttpConnection;
import io.github.cameletl.http.Reply;
import io.github.cameletl.job.EtlException;
import io.github.cameletl.job.Stage;
import io.github.cameletl.value.Json;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Sends records to an HTTP service as JSON. */
final class HttpReceiver implements Receiver {

    private final Envelope envelope;
    private final RecordTemplate address;
    private final HttpConnection connection;

    HttpReceiver(Envelope envelope, RecordTemplate address, HttpConnection connection) {
        this.envelope = envelope;
        this.address = envelope.checked(address);
        this.connection = connection;
        if (!address.isFixed() && Addresses.isBeforePath(address.start())) {
            throw new EtlException("a column cannot choose the host or the port. Put it in the path or the query.");
        } else if (envelope.target.body() != Stage.Body.JSON) {
            throw new EtlException("an HTTP service is sent JSON. Remove \"body\".");
        }
        connection.resolve(address.start());
    }

    @Override
    public List<@Nullable Object> send(List<Map<String, @Nullable Object>> records, String key) {
        String method = Objects.requireNonNullElse(envelope.target.method(), Stage.Method.POST)
                .name();
        byte[] body = method.equals("DELETE") && !address.isFixed()
                ? new byte[0]
                : Json.write(envelope.body(records)).getBytes(StandardCharsets.UTF_8);
        java.net.URI uri = connection.resolve(address.fill(records.get(0), HttpReceiver::escape));
        try (Reply reply = connection.send(method, uri, envelope.headers(records, key, true), body)) {
            if (envelope.target.rejectOn().contains(reply.status())) {
                throw new RowFault(null, connection.describe(reply));
            } else if (!reply.isSuccess()) {
                throw new EtlException(connection.describe(reply) + " If that is the row's fault, add " + reply.status()
                        + " to \"rejectOn\".");
            }
            return envelope.ids(records.size(), reply::text);
        }
    }

    private static String escape(String column, String value) {
        if (value.equals(".") || value.equals("..")) {
            throw new RowFault(column, "\"" + value + "\" in an address would lead to another resource.");
        }
        return Addresses.encode(value);
    }
}
