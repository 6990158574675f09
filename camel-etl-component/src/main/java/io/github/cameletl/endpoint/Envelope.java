package io.github.cameletl.endpoint;

import io.github.cameletl.engine.Parameters;
import io.github.cameletl.engine.RowFault;
import io.github.cameletl.http.ReplyPath;
import io.github.cameletl.job.EtlException;
import io.github.cameletl.job.Stage;
import io.github.cameletl.value.Values;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.apache.camel.Exchange;
import org.jspecify.annotations.Nullable;

/** What is the same for every kind of receiver: a message's headers and body, and the ids in its reply. */
final class Envelope {

    static final String IDEMPOTENCY_KEY = "Idempotency-Key";

    final Stage.Endpoint target;
    private final Map<String, RecordTemplate> headers = new LinkedHashMap<>();
    private final @Nullable ReplyPath id;

    Envelope(Stage stage, Stage.Endpoint target, List<String> columns, Parameters parameters) {
        this.target = target;
        target.headers()
                .forEach((name, value) ->
                        headers.put(name, checked(new RecordTemplate(value, columns, parameters::resolve))));
        id = stage.readsReply() ? new ReplyPath(Objects.requireNonNull(stage.id())) : null;
    }

    RecordTemplate checked(RecordTemplate template) {
        if (!template.isFixed() && target.batchSize() != null) {
            throw new EtlException(
                    "a batch has one address and one set of headers, so they cannot hold a column. Remove \"batchSize\".");
        }
        return template;
    }

    /** @param ascii whether the protocol would garble other characters */
    Map<String, String> headers(List<Map<String, @Nullable Object>> records, String key, boolean ascii) {
        Map<String, String> filled = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        filled.put(IDEMPOTENCY_KEY, key);
        if (target.body() == Stage.Body.JSON) {
            filled.put(Exchange.CONTENT_TYPE, "application/json");
        }
        headers.forEach((name, template) -> filled.put(name, template.fill(records.get(0), (column, value) -> {
            if (value.chars().anyMatch(c -> Character.isISOControl(c) || (ascii && c > '~'))) {
                throw new RowFault(
                        column, "has a line break or another character that the header \"" + name + "\" cannot carry.");
            }
            return value;
        })));
        return filled;
    }

    /** One record, or for a stage that sends batches a list of them. */
    Object body(List<Map<String, @Nullable Object>> records) {
        return target.batchSize() == null ? records.get(0) : records;
    }

    List<@Nullable Object> ids(int count, Supplier<@Nullable Object> reply) {
        if (id == null) {
            return Collections.nCopies(count, null);
        }
        List<@Nullable Object> ids = id.find(reply.get());
        ids = ids.stream()
                .filter(each -> !Values.isBlank(each) && !(each instanceof Map || each instanceof List))
                .toList();
        if (ids.size() != count) {
            throw new EtlException("the endpoint accepted " + count + " record(s), but its reply has " + ids.size()
                    + " id(s) at " + id + ". Check \"id\"; a rerun sends them again with the same key.");
        }
        return ids;
    }
}
