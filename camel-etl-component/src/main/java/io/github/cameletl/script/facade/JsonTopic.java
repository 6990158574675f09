package io.github.cameletl.script.facade;

import io.github.cameletl.job.helper.JsonMembers;
import io.github.cameletl.value.BadValue;
import io.github.cameletl.value.Json;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

interface JsonTopic extends JsonMembers, Topic {

    AtomicReference<@Nullable Object> document();

    @Override
    default boolean ParseJson(String json) {
        Object parsed = parse(json);
        Object before = document().getAndSet(parsed);
        context().onRollback(() -> document().set(before));
        return parsed != null;
    }

    @Override
    default String GetJSON(Object... path) {
        return Facade.text(find(path));
    }

    @Override
    default int JSONArrayCount(Object... path) {
        return find(path) instanceof List<?> array ? array.size() : 0;
    }

    private @Nullable Object find(Object[] path) {
        Object part = document().get();
        for (Object step : path) {
            String key = Facade.text(step);
            if (part instanceof Map<?, ?> object) {
                part = object.get(key);
            } else if (part instanceof List<?> array && key.matches("[0-9]{1,9}")) {
                int position = Integer.parseInt(key);
                part = position < array.size() ? array.get(position) : null;
            } else {
                return null;
            }
        }
        return part;
    }

    private static @Nullable Object parse(String json) {
        try {
            Object value = Json.read(json);
            return value instanceof Map || value instanceof List ? value : null;
        } catch (BadValue e) {
            return null;
        }
    }
}
