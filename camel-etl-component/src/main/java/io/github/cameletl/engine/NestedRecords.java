package io.github.cameletl.engine;

import io.github.cameletl.value.BadValue;
import io.github.cameletl.value.Json;
import io.github.cameletl.value.Values;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The records that a repeat stage finds in an origin field. */
final class NestedRecords {

    private NestedRecords() {}

    /** A list gives its items and a map gives itself. An item that is a plain value takes the name of its list. */
    static List<Map<String, @Nullable Object>> of(String field, @Nullable Object value) {
        if (Values.isBlank(value)) {
            return List.of();
        } else if (value instanceof String text && text.stripLeading().matches("(?s)[\\[{].*")) {
            // CSV and databases hold a list as JSON text.
            try {
                return of(field, Json.read(text));
            } catch (BadValue e) {
                throw new RowFault(null, "field \"" + field + "\": " + e.getMessage());
            }
        } else if (value instanceof Map<?, ?> map && map.size() == 1) {
            // XML wraps a list, as in <lines><line/><line/></lines>.
            Map.Entry<?, ?> only = map.entrySet().iterator().next();
            if (only.getValue() instanceof List || only.getValue() instanceof Map) {
                return records(String.valueOf(only.getKey()), only.getValue());
            }
        }
        return records(field, value);
    }

    private static List<Map<String, @Nullable Object>> records(String name, @Nullable Object value) {
        List<Map<String, @Nullable Object>> records = new ArrayList<>();
        for (Object item : value instanceof List<?> list ? list : Collections.singletonList(value)) {
            Map<String, @Nullable Object> record = new LinkedHashMap<>();
            if (item instanceof Map<?, ?> map) {
                map.forEach((key, inner) -> record.put(String.valueOf(key), inner));
            } else {
                record.put(name, item);
            }
            records.add(record);
        }
        return records;
    }
}
