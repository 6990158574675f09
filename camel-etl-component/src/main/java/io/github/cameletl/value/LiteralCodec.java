package io.github.cameletl.value;

import io.github.cameletl.job.Mapping;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Text that the database parses itself. A list goes in as an array literal, such as <code>{"a","b"}</code>. */
final class LiteralCodec implements Codec {

    private final TextCodec text;

    LiteralCodec(ColumnType type, Set<Mapping.Option> options) {
        text = new TextCodec(type, options);
    }

    @Override
    public @Nullable Object convert(@Nullable Object object) {
        Object value = Values.of(object);
        return Values.isBlank(value) ? null : text.convert(value instanceof List<?> list ? array(list) : value);
    }

    private static String array(List<?> items) {
        StringJoiner array = new StringJoiner(",", "{", "}");
        for (Object item : items) {
            if (item == null) {
                array.add("NULL");
            } else if (item instanceof List<?> inner) {
                array.add(array(inner));
            } else {
                array.add('"' + Values.text(item).replace("\\", "\\\\").replace("\"", "\\\"") + '"');
            }
        }
        return array.toString();
    }
}
