package io.github.cameletl.value;

import io.github.cameletl.job.Mapping;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Text must be JSON already and keeps its layout. Any other value is written as JSON. */
final class JsonCodec implements Codec {

    /** An escape in a JSON string. Taking each in turn tells an escaped NUL from a backslash followed by u0000. */
    private static final Pattern ESCAPE = Pattern.compile("\\\\u0000|(\\\\.)");

    private final TextCodec text;
    private final boolean refusesNul;
    private final boolean stripNul;

    JsonCodec(ColumnType type, Set<Mapping.Option> options) {
        text = new TextCodec(type, options);
        refusesNul = type.has(ColumnType.Trait.NO_NUL);
        stripNul = options.contains(Mapping.Option.STRIP_NUL);
    }

    @Override
    public @Nullable Object convert(@Nullable Object object) {
        Object value = Values.of(object);
        if (Values.isBlank(value)) {
            return null;
        }
        String json = text.check(withoutNul(value instanceof String given ? given : Json.write(value)));
        if (value instanceof String || stripNul) {
            // Only to check it. Stripping can make two keys alike.
            Json.read(json);
        }
        return json;
    }

    private String withoutNul(String json) {
        if (!(stripNul || refusesNul) || !json.contains("\\u0000")) {
            return json;
        }
        String stripped = ESCAPE.matcher(json).replaceAll("$1");
        if (!stripNul && stripped.length() < json.length()) {
            throw TextCodec.holdsNul(json);
        }
        return stripped;
    }
}
