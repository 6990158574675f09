package io.github.cameletl.script.facade;

import io.github.cameletl.engine.RowFault;
import io.github.cameletl.script.text.Markup;
import io.github.cameletl.value.Values;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The forms in which a queued dataset comes and goes. */
public final class Datasets {

    /** What cannot stand in an XML name, and an underscore that would be read as the start of an escape. */
    private static final Pattern NOT_IN_A_NAME = Pattern.compile(
            "^[0-9.-]|_(?=x\\p{XDigit}{4})|[^\\w.\\u00C0-\\u00D6\\u00D8-\\u00F6\\u00F8-\\u0131\\u4E00-\\u9FA5-]");

    private Datasets() {}

    /** A copy of a list of maps. Null has no records. */
    public static List<Map<String, @Nullable Object>> records(@Nullable Object value) {
        List<Map<String, @Nullable Object>> records = new ArrayList<>();
        if (value != null && !(value instanceof List)) {
            throw notRecords();
        }
        for (Object item : value == null ? List.of() : (List<?>) value) {
            if (!(item instanceof Map<?, ?> fields)) {
                throw notRecords();
            }
            Map<String, @Nullable Object> record = new LinkedHashMap<>();
            fields.forEach((name, field) -> record.put(Facade.text(name), Values.of(field)));
            records.add(record);
        }
        return records;
    }

    private static RowFault notRecords() {
        return new RowFault(null, "a dataset must be an array of objects, such as [{\"sku\": \"A1\"}]");
    }

    /** An element for each field that is not null. */
    static String xml(List<Map<String, @Nullable Object>> records) {
        StringBuilder xml = new StringBuilder("<rows>");
        for (Map<String, @Nullable Object> record : records) {
            xml.append("<row>");
            record.forEach((field, value) -> {
                if (value != null) {
                    String name = name(field);
                    xml.append('<').append(name).append('>').append(content(field, Values.text(value)));
                    xml.append("</").append(name).append('>');
                }
            });
            xml.append("</row>");
        }
        return xml.append("</rows>").toString();
    }

    /** Escapes as SQL/XML and .NET do, so that {@code unit price} is {@code unit_x0020_price}. */
    private static String name(String field) {
        return field.isEmpty()
                ? "_"
                : NOT_IN_A_NAME.matcher(field).replaceAll(found -> {
                    int code = found.group().codePointAt(0);
                    return String.format(Locale.ROOT, code > Character.MAX_VALUE ? "_x%08X_" : "_x%04X_", code);
                });
    }

    private static String content(String field, String text) {
        if (Markup.removeIllegalXml(text).length() != text.length()) {
            throw new RowFault(field, "has a character that XML forbids; map it through RemoveIllegalXMLCharacters");
        }
        return text.replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\r", "&#13;");
    }
}
