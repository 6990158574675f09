package io.github.cameletl.format;

import io.github.cameletl.job.Format;
import io.github.cameletl.value.BadValue;
import io.github.cameletl.value.Values;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Writes one element to a line, with a child for each column. A list repeats its child, and a map nests. */
final class XmlLayout implements FileLayout {

    private final List<String> columns;
    private final String[] elements;
    private final String root;
    private final String record;

    XmlLayout(Format format, List<String> columns) {
        this.columns = columns;
        this.elements = columns.stream().map(XmlText::name).toArray(String[]::new);
        this.root = XmlText.name(Objects.requireNonNullElse(format.structure().root(), "rows"));
        this.record = XmlText.name(Objects.requireNonNullElse(format.structure().record(), "row"));
    }

    @Override
    public byte[] head() {
        return ("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<" + root + " xmlns:xsi=\""
                        + javax.xml.XMLConstants.W3C_XML_SCHEMA_INSTANCE_NS_URI + "\">\n")
                .getBytes(StandardCharsets.UTF_8);
    }

    @Override
    public byte[] record(@Nullable Object[] values) {
        StringBuilder xml = new StringBuilder(48 * values.length)
                .append("  <")
                .append(record)
                .append('>');
        for (int i = 0; i < values.length; i++) {
            try {
                append(xml, elements[i], values[i]);
            } catch (BadValue e) {
                throw FileLayout.bad(columns.get(i), String.valueOf(e.getMessage()));
            }
        }
        return xml.append("</").append(record).append(">\n").toString().getBytes(StandardCharsets.UTF_8);
    }

    private static void append(StringBuilder xml, String element, @Nullable Object value) {
        if (value instanceof List<?> list) {
            list.forEach(item -> append(xml, element, item instanceof List ? Map.of("item", item) : item));
        } else if (value == null) {
            xml.append('<').append(element).append(" xsi:nil=\"true\"/>");
        } else if (element.isEmpty()) {
            throw new BadValue("XML has no name for an empty key. Rename it.");
        } else {
            xml.append('<').append(element).append('>');
            if (value instanceof Map<?, ?> map) {
                map.forEach((key, inner) -> append(xml, XmlText.name(String.valueOf(key)), inner));
            } else {
                XmlText.append(xml, Values.text(value), false);
            }
            xml.append("</").append(element).append('>');
        }
    }

    @Override
    public byte[] tail() {
        return ("</" + root + ">\n").getBytes(StandardCharsets.UTF_8);
    }
}
