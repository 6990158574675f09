package io.github.cameletl.script.dotnet;

import io.github.cameletl.engine.RowFault;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.function.Supplier;

/** Text to bytes and back. What an encoding cannot hold is an error, never a question mark. */
final class Encodings {

    private Encodings() {}

    static Map<String, Call.Target> targets() {
        return Map.of(
                "name", call -> charset(call.text(0)).name().toLowerCase(Locale.ROOT),
                "encode", call -> encode(call.text(0), charset(call.text(1))),
                "decode", call -> decode(call.bytes(0), charset(call.text(1))),
                "toBase64", call -> Base64.getEncoder().encodeToString(call.bytes(0)),
                "fromBase64",
                        call -> parse(
                                "Base64",
                                () -> Base64.getDecoder().decode(call.text(0).replaceAll("\\s", ""))),
                "toHex",
                        call -> HexFormat.ofDelimiter(call.text(1))
                                .withUpperCase()
                                .formatHex(call.bytes(0)),
                "fromHex", call -> parse("hexadecimal", () -> HexFormat.of().parseHex(call.text(0))),
                "uuid", call -> UUID.randomUUID().toString());
    }

    private static Charset charset(String name) {
        try {
            // In .NET this name means little-endian.
            return name.equalsIgnoreCase("utf-16") ? StandardCharsets.UTF_16LE : Charset.forName(name);
        } catch (IllegalArgumentException e) {
            throw new RowFault(null, "there is no encoding \"" + name + "\"; use a name such as utf-8 or windows-1252");
        }
    }

    private static byte[] encode(String text, Charset charset) {
        try {
            ByteBuffer buffer = charset.newEncoder().encode(CharBuffer.wrap(text));
            byte[] bytes = new byte[buffer.remaining()];
            buffer.get(bytes);
            return bytes;
        } catch (CharacterCodingException | UnsupportedOperationException e) {
            throw new RowFault(null, "the text has a character that " + charset + " cannot hold");
        }
    }

    private static String decode(byte[] bytes, Charset charset) {
        try {
            return charset.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
        } catch (CharacterCodingException e) {
            throw new RowFault(
                    null,
                    "the bytes are not " + charset + " text; read them with the right Encoding.GetEncoding(name)");
        }
    }

    private static byte[] parse(String form, Supplier<byte[]> parser) {
        try {
            return parser.get();
        } catch (IllegalArgumentException e) {
            throw new RowFault(null, "the text is not " + form);
        }
    }
}
