package io.github.cameletl.value;

import org.jspecify.annotations.Nullable;

/** JSON text to and from values. Numbers keep every digit. */
public final class Json {

    private Json() {}

    /** Dates and other values that JSON lacks are written as their {@link Values#text text}. */
    public static String write(@Nullable Object value) {
        throw new UnsupportedOperationException();
    }

    /**
     * Reads one value.
     *
     * @throws BadValue if the text is not one JSON value
     */
    public static @Nullable Object read(String text) {
        throw new UnsupportedOperationException();
    }
}
