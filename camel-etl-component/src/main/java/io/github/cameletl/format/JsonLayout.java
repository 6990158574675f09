package io.github.cameletl.format;

import io.github.cameletl.value.BadValue;
import io.github.cameletl.value.Json;
import io.github.cameletl.value.Values;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes one object to a line: as JSON Lines, or as the items of an array. */
final class JsonLayout implements FileLayout {

    private final List<String> columns;
    private final String[] keys;
    private final boolean lines;

    JsonLayout(List<String> columns, boolean lines) {
        this.columns = columns;
        this.keys = columns.stream().map(name -> Json.write(name) + ":").toArray(String[]::new);
        this.lines = lines;
    }

    @Override
    public byte[] head() {
        return new byte[0];
    }

    @Override
    public byte[] record(@Nullable Object[] values) {
        StringBuilder json = new StringBuilder(32 * values.length).append(lines ? "{" : ",\n{");
        for (int i = 0; i < values.length; i++) {
            json.append(i == 0 ? "" : ",").append(keys[i]);
            try {
                append(json, values[i]);
            } catch (BadValue e) {
                throw FileLayout.bad(columns.get(i), String.valueOf(e.getMessage()));
            }
        }
        return json.append(lines ? "}\n" : "}").toString().getBytes(StandardCharsets.UTF_8);
    }

    /** Most values need no generator. */
    private static void append(StringBuilder json, @Nullable Object value) {
        if (value == null) {
            json.append("null");
        } else if (value instanceof Long || value instanceof BigDecimal || value instanceof Boolean) {
            json.append(Values.text(value));
        } else if (value instanceof java.time.temporal.Temporal || (value instanceof String text && isPlain(text))) {
            json.append('"').append(Values.text(value)).append('"');
        } else {
            json.append(Json.write(value));
        }
    }

    private static boolean isPlain(String text) {
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c < ' ' || c == '"' || c == '\\' || Character.isSurrogate(c)) {
                return false;
            }
        }
        return true;
    }

    @Override
    public byte[] tail() {
        return lines ? new byte[0] : "\n]\n".getBytes(StandardCharsets.UTF_8);
    }

    @Override
    public boolean needsConversion() {
        return !lines;
    }

    /** Every item is written after a comma, since those before it may be taken back. The first comma is dropped. */
    @Override
    public void convert(BufferedInputStream part, OutputStream file) throws IOException {
        if (!lines) {
            file.write('[');
            // A restored file has its bracket already.
            for (char mark : new char[] {'[', ','}) {
                part.mark(1);
                if (part.read() != mark) {
                    part.reset();
                }
            }
        }
        part.transferTo(file);
    }
}
