package io.github.cameletl.value;

import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.UUID;

/** UUIDs, with or without hyphens and braces. {@link UUID#fromString} would take 1-2-3-4-5 for one. */
final class UuidCodec extends ParsingCodec {

    static final int BYTES = 16;

    @Override
    Object parse(String text) {
        String bare = text.startsWith("{") && text.endsWith("}") ? text.substring(1, text.length() - 1) : text;
        boolean grouped = bare.length() == 36
                && bare.charAt(8) == '-'
                && bare.charAt(13) == '-'
                && bare.charAt(18) == '-'
                && bare.charAt(23) == '-';
        String hex = grouped ? bare.replace("-", "") : bare;
        if (hex.length() != 2 * BYTES) {
            throw BadValue.isNot(text, "a UUID");
        }
        try {
            return new UUID(
                    HexFormat.fromHexDigitsToLong(hex, 0, BYTES), HexFormat.fromHexDigitsToLong(hex, BYTES, 2 * BYTES));
        } catch (IllegalArgumentException e) {
            throw BadValue.isNot(text, "a UUID");
        }
    }

    @Override
    Object cast(Object value) {
        if (value instanceof byte[] bytes && bytes.length == BYTES) {
            ByteBuffer buffer = ByteBuffer.wrap(bytes);
            return new UUID(buffer.getLong(), buffer.getLong());
        } else if (value instanceof UUID) {
            return value;
        }
        throw BadValue.isNot(value, "a UUID");
    }
}
