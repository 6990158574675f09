package io.github.cameletl.value;

import org.jspecify.annotations.Nullable;

/** A codec for anything but text: space round a value means nothing, and blank text is null. */
abstract class ParsingCodec implements Codec {

    @Override
    public final @Nullable Object convert(@Nullable Object object) {
        Object value = Values.of(object);
        if (value instanceof String text) {
            String stripped = Unicode.strip(text);
            return stripped.isEmpty() ? null : parse(stripped);
        }
        return value == null ? null : cast(value);
    }

    /** Converts text that is neither empty nor surrounded by space. */
    abstract @Nullable Object parse(String text);

    /** Converts a value that is not text. */
    abstract @Nullable Object cast(Object value);
}
