package io.github.cameletl.value;

import io.github.cameletl.job.Mapping;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Text, kept as it is. Any other value goes in as its {@link Values#text text}. */
final class TextCodec implements Codec {

    private static final int CHOICES_SHOWN = 10;

    private final int limit;
    private final boolean inBytes;
    private final boolean padded;
    private final boolean numericAffinity;
    private final boolean refusesNul;
    private final boolean stripNul;
    private final boolean mayTruncate;
    private final boolean truncate;
    private final Set<String> choices;

    TextCodec(ColumnType type, Set<Mapping.Option> options) {
        limit = type.size() == 0 ? Integer.MAX_VALUE : type.size();
        inBytes = type.has(ColumnType.Trait.SIZE_IN_BYTES);
        padded = type.has(ColumnType.Trait.PADDED);
        numericAffinity = type.has(ColumnType.Trait.NUMERIC_AFFINITY);
        refusesNul = type.has(ColumnType.Trait.NO_NUL);
        stripNul = options.contains(Mapping.Option.STRIP_NUL);
        // Half a JSON document or array is worth nothing.
        mayTruncate = type.kind() == ColumnType.Kind.TEXT;
        truncate = mayTruncate && options.contains(Mapping.Option.TRUNCATE);
        choices = new LinkedHashSet<>(type.choices());
    }

    @Override
    public @Nullable Object convert(@Nullable Object object) {
        Object value = Values.of(object);
        return value == null ? null : check(Values.text(value));
    }

    String check(String given) {
        String text = unpadded(storable(given));
        if (!choices.isEmpty()) {
            return chosen(text);
        }
        // One char of Java is at most three bytes of UTF-8.
        String fitting = text.length() <= (inBytes ? limit / 3 : limit) ? text : fitted(text);
        return numericAffinity ? NumericAffinity.unharmed(fitting) : fitting;
    }

    static BadValue holdsNul(String text) {
        return new BadValue(
                text, "holds a NUL character, which the column cannot store; set stripNul: true on the mapping");
    }

    private String storable(String text) {
        int lone = Unicode.loneSurrogate(text, 0);
        if (lone >= 0) {
            throw new BadValue(
                    text,
                    "holds half a surrogate pair, " + Unicode.escape(text.charAt(lone))
                            + ", which is not a character; correct it where it was cut");
        }
        if ((stripNul || refusesNul) && text.indexOf(0) >= 0) {
            if (!stripNul) {
                throw holdsNul(text);
            }
            return text.replace("\0", "");
        }
        return text;
    }

    private String unpadded(String text) {
        if (!padded) {
            return text;
        }
        int end = text.length();
        while (end > 0 && text.charAt(end - 1) == ' ') {
            end--;
        }
        return text.substring(0, end);
    }

    private String fitted(String text) {
        long size = 0;
        int fits = 0;
        for (int i = 0; i < text.length(); ) {
            int c = text.codePointAt(i);
            i += Character.charCount(c);
            size += inBytes ? utf8Length(c) : 1;
            if (size <= limit) {
                fits = i;
            }
        }
        if (size <= limit) {
            return text;
        } else if (truncate) {
            return unpadded(text.substring(0, fits));
        }
        throw new BadValue(size + (inBytes ? " bytes" : " characters") + ", limit " + limit + "; widen the column"
                + (mayTruncate ? " or set truncate: true on the mapping" : ""));
    }

    private static int utf8Length(int c) {
        if (c < 0x800) {
            return c < 0x80 ? 1 : 2;
        }
        return c < 0x10000 ? 3 : 4;
    }

    private String chosen(String text) {
        if (choices.contains(text)) {
            return text;
        }
        String shown =
                choices.stream().limit(CHOICES_SHOWN).map(BadValue::quote).collect(Collectors.joining(", "));
        String more = choices.size() > CHOICES_SHOWN ? " and " + (choices.size() - CHOICES_SHOWN) + " more" : "";
        throw new BadValue(
                text, "is not one of " + shown + more + "; correct it or translate it with values on the mapping");
    }
}
