package io.github.cameletl.format;

import io.github.cameletl.value.BadValue;
import java.util.HexFormat;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Escapes for XML: entities in text, and {@code _x0020_} for what a name or a workbook cannot hold. */
final class XmlText {

    private static final Pattern ESCAPE = Pattern.compile("_x(\\p{XDigit}{4})_");

    private XmlText() {}

    /** Any text as the name of an element. */
    static String name(String text) {
        StringBuilder name = new StringBuilder();
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            // Parsers differ on which letters of other scripts they allow.
            boolean letter = Character.isLetter(c)
                    && (c < 0x80
                            || (c >= 0xC0 && c <= 0xFF)
                            || (c >= 0x410 && c <= 0x44F)
                            || (c >= 0x4E00 && c <= 0x9FA5));
            boolean inside = i > 0 && ((c >= '0' && c <= '9') || c == '-' || c == '.');
            if (letter || inside || (c == '_' && !isEscapeAt(text, i))) {
                name.append(c);
            } else {
                escape(name, c);
            }
        }
        return name.toString();
    }

    /** @param workbook whether {@code _xHHHH_} may stand for a character that XML forbids */
    static void append(StringBuilder xml, String text, boolean workbook) {
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c > '>' && c < Character.MIN_SURROGATE && c != '_') {
                xml.append(c);
            } else if (c == '<' || c == '>' || c == '&') {
                xml.append(c == '<' ? "&lt;" : c == '>' ? "&gt;" : "&amp;");
            } else if (c == '\n' || c == '\r') {
                // A parser would turn a bare CR into LF, and a record is one line.
                xml.append(c == '\n' ? "&#10;" : "&#13;");
            } else if (Character.isSupplementaryCodePoint(text.codePointAt(i))) {
                xml.append(c).append(text.charAt(++i));
            } else if (!isForbidden(c) && !(workbook && isEscapeAt(text, i))) {
                xml.append(c);
            } else if (workbook) {
                escape(xml, c);
            } else {
                throw new BadValue(String.format(
                        Locale.ROOT, "XML cannot hold the character U+%04X. Remove it, or write JSON.", (int) c));
            }
        }
    }

    private static boolean isForbidden(char c) {
        return (c < ' ' && c != '\t') || Character.isSurrogate(c) || c >= 0xFFFE;
    }

    /** Whether this would read as an escape, once any character after the digits has been escaped. */
    private static boolean isEscapeAt(String text, int at) {
        return text.charAt(at) == '_'
                && text.startsWith("x", at + 1)
                && at + 6 < text.length()
                && text.substring(at + 2, at + 6).chars().allMatch(HexFormat::isHexDigit);
    }

    private static void escape(StringBuilder xml, char c) {
        xml.append("_x").append(HexFormat.of().withUpperCase().toHexDigits(c)).append('_');
    }

    static String unescape(String text) {
        return text.contains("_x")
                ? ESCAPE.matcher(text)
                        .replaceAll(escape ->
                                Matcher.quoteReplacement(Character.toString(HexFormat.fromHexDigits(escape.group(1)))))
                : text;
    }
}
