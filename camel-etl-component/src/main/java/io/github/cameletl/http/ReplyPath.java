package io.github.cameletl.http;

import com.jayway.jsonpath.JsonPathException;
import com.jayway.jsonpath.PathNotFoundException;
import io.github.cameletl.job.EtlException;
import io.github.cameletl.value.BadValue;
import io.github.cameletl.value.Json;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A JSONPath into a reply. Numbers keep every digit. */
public final class ReplyPath {

    private final String text;
    private final com.jayway.jsonpath.JsonPath path;

    public ReplyPath(String text) {
        this.text = text;
        try {
            path = com.jayway.jsonpath.JsonPath.compile(text);
        } catch (JsonPathException | IllegalArgumentException e) {
            throw new EtlException("\"" + text + "\" is not a JSONPath: " + e.getMessage(), e);
        }
    }

    /**
     * What the path finds: nothing, one value, or the items of a list.
     *
     * @param reply JSON text, or maps and lists
     */
    public List<@Nullable Object> find(@Nullable Object reply) {
        try {
            Object document = reply instanceof String json ? (json.isBlank() ? null : Json.read(json)) : reply;
            Object found = document == null ? null : path.read(document);
            return found instanceof List<?> list ? new ArrayList<>(list) : found == null ? List.of() : List.of(found);
        } catch (PathNotFoundException e) {
            return List.of();
        } catch (BadValue e) {
            throw new EtlException("the reply is not JSON, so it has nothing at " + text + ".");
        }
    }

    /** Whether the path leads nowhere in this JSON text. A null that stands there is not absent. */
    boolean isAbsentFrom(String reply) {
        try {
            Object document = reply.isBlank() ? null : Json.read(reply);
            Object found = document == null ? null : path.read(document);
            return !path.isDefinite() && found instanceof List<?> list && list.isEmpty();
        } catch (PathNotFoundException e) {
            return true;
        }
    }

    @Override
    public String toString() {
        return text;
    }
}
