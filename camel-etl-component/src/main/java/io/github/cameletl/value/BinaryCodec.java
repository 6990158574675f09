package io.github.cameletl.value;

import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.UUID;

/** Bytes. Text must be marked as hex, because "cafe" could be two bytes, three or four. */
final class BinaryCodec extends ParsingCodec {

    private final int limit;
    private final boolean padded;

    BinaryCodec(ColumnType type) {
        limit = type.size() == 0 ? Integer.MAX_VALUE : type.size();
        padded = type.size() > 0 && type.has(ColumnType.Trait.PADDED);
    }

    @Override
    Object parse(String text) {
        if (!text.startsWith("\\x") && !text.startsWith("0x") && !text.startsWith("0X")) {
            throw notBytes(text);
        }
        try {
            return cast(HexFormat.of().parseHex(text, 2, text.length()));
        } catch (IllegalArgumentException e) {
            throw notBytes(text);
        }
    }

    @Override
    Object cast(Object value) {
        if (value instanceof UUID id) {
            return cast(ByteBuffer.allocate(UuidCodec.BYTES)
                    .putLong(id.getMostSignificantBits())
                    .putLong(id.getLeastSignificantBits())
                    .array());
        }
        if (!(value instanceof byte[] bytes)) {
            throw notBytes(value);
        }
        if (bytes.length > limit) {
            throw new BadValue(bytes.length + " bytes, limit " + limit + "; widen the column");
        }
        if (padded && bytes.length < limit) {
            throw new BadValue(bytes.length + " bytes, which the column would pad with zeros to " + limit
                    + "; give it a type of varying length");
        }
        return bytes;
    }

    private static BadValue notBytes(Object value) {
        return new BadValue(value, "is not binary data; write it as pairs of hex digits after \\x or 0x");
    }
}
