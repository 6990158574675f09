package io.github.cameletl.format;

import io.github.cameletl.engine.Rows;
import io.github.cameletl.job.Format;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import javax.xml.XMLConstants;
import javax.xml.stream.XMLStreamReader;
import org.apache.camel.CamelContext;
import org.jspecify.annotations.Nullable;

/** The elements that a path picks from XML. Attributes and children are fields, and a child that repeats is a list. */
final class XmlRecords implements RecordCursor {

    /** The key of text that stands between child elements. */
    private static final String MIXED = "#text";

    private final XmlInput input;
    private final XmlPath path;
    /** The names that repeat in some record, and so are a list in each. Both passes share them. */
    private final Set<Object> repeated;

    private final List<String> open = new ArrayList<>();
    private final List<StringBuilder> texts = new ArrayList<>();
    private boolean found;
    private long line;
    private long size;

    static Rows open(CamelContext context, Content content, Format format) {
        XmlPath path = XmlPath.of(format, () -> input(content, format));
        Map<String, JsonPath> picks = new LinkedHashMap<>();
        format.structure()
                .fields()
                .forEach((field, pick) -> picks.put(field, JsonPath.of(context, XmlPath.asJsonPath(pick))));
        Set<Object> repeated = new HashSet<>();
        return new RecordRows(
                content.name(), () -> new XmlRecords(input(content, format), path, repeated), picks, format);
    }

    private static XmlInput input(Content content, Format format) {
        try {
            return format.charset() == null
                    ? new XmlInput(content.name(), content.open())
                    : new XmlInput(
                            content.name(),
                            TextInput.of(content, Syntax.charset(format)).forgetful(() -> {}));
        } catch (IOException e) {
            throw content.unreadable(e);
        }
    }

    private XmlRecords(XmlInput input, XmlPath path, Set<Object> repeated) {
        this.input = input;
        this.path = path;
        this.repeated = repeated;
    }

    @Override
    public boolean advance() {
        boolean mayBeEmpty = false;
        while (input.nextWithin(0)) {
            open.subList(input.depth() - 1, open.size()).clear();
            open.add(input.name());
            if (path.matches(open)) {
                found = true;
                line = input.line();
                return true;
            } else if (path.overlooks(open)) {
                throw input.failure("<" + input.name() + "> is not among the records at " + path + ". Set \"path\".");
            }
            // With no record, the element that would hold them must be empty, or else the path is misspelt.
            mayBeEmpty = path.isParent(open) || (mayBeEmpty && !path.isParent(open.subList(0, open.size() - 1)));
        }
        if (!found && !mayBeEmpty && !path.isGuessed()) {
            throw input.failure("the document ends with no element at " + path + ". Check \"path\".");
        }
        return false;
    }

    @Override
    public Object read() {
        size = 0;
        String name = name(input.name());
        Object value = element(name, 0);
        if (value instanceof Map<?, ?>) {
            return value;
        }
        // An empty element is a record with no fields, and one with only text has its own name as its field.
        return value instanceof String text && !text.isBlank() ? Map.of(name, text) : Map.of();
    }

    private @Nullable Object element(String name, int level) {
        Map<String, @Nullable Object> fields = attributes();
        boolean nil = input.reader.getAttributeCount() > 0 && isNil();
        int attributes = fields == null ? 0 : fields.size();
        StringBuilder text = text(level);
        boolean children = false;
        for (int within = input.depth(); input.next(within, text); children = true) {
            fields = fields == null ? new LinkedHashMap<>() : fields;
            String child = name(input.name());
            if (attributes > 0 && fields.keySet().stream().limit(attributes).anyMatch(child::equals)) {
                fields = renamed(fields, child);
            }
            add(fields, child, element(child, level + 1));
        }
        count(name.length() + text.length());
        if (fields == null) {
            return nil ? null : text.toString();
        } else if (!isBlank(text)) {
            add(fields, children ? MIXED : name, text.toString());
        }
        return fields;
    }

    private boolean isNil() {
        String nil = input.reader.getAttributeValue(XMLConstants.W3C_XML_SCHEMA_INSTANCE_NS_URI, "nil");
        return "true".equals(nil) || "1".equals(nil);
    }

    private @Nullable Map<String, @Nullable Object> attributes() {
        XMLStreamReader reader = input.reader;
        Map<String, @Nullable Object> fields = null;
        for (int i = 0; i < reader.getAttributeCount(); i++) {
            if (isData(reader, i)) {
                fields = fields == null ? new LinkedHashMap<>() : fields;
                count(reader.getAttributeValue(i).length());
                add(fields, name(reader.getAttributeLocalName(i)), reader.getAttributeValue(i));
            }
        }
        return fields;
    }

    static boolean isData(XMLStreamReader reader, int attribute) {
        String namespace = reader.getAttributeNamespace(attribute);
        return !XMLConstants.W3C_XML_SCHEMA_INSTANCE_NS_URI.equals(namespace)
                && !(XMLConstants.XML_NS_URI.equals(namespace)
                        && reader.getAttributeLocalName(attribute).equals("space"));
    }

    /** An attribute gives way to a child of the same name. */
    private static Map<String, @Nullable Object> renamed(Map<String, @Nullable Object> fields, String attribute) {
        Map<String, @Nullable Object> renamed = new LinkedHashMap<>();
        fields.forEach((name, value) -> renamed.put(name.equals(attribute) ? "@" + name : name, value));
        return renamed;
    }

    @SuppressWarnings("unchecked") // Only this method makes lists.
    private static void add(Map<String, @Nullable Object> fields, String name, @Nullable Object value) {
        int size = fields.size();
        Object before = fields.put(name, value);
        if (fields.size() == size) {
            List<@Nullable Object> list = before instanceof List
                    ? (List<@Nullable Object>) before
                    : new ArrayList<>(Collections.singletonList(before));
            list.add(value);
            fields.put(name, list);
        }
    }

    private StringBuilder text(int level) {
        if (level == texts.size()) {
            texts.add(new StringBuilder());
        }
        texts.get(level).setLength(0);
        return texts.get(level);
    }

    private static boolean isBlank(StringBuilder text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) > ' ') {
                return false;
            }
        }
        return true;
    }

    private void count(int characters) {
        size += characters + "</>".length();
        if (size > LIMIT) {
            throw input.failure("the record that starts on line " + line + " has more than " + LIMIT
                    + " characters, which is the limit. Check \"path\".");
        }
    }

    private static String name(String element) {
        return XmlText.unescape(element);
    }

    @Override
    public boolean skim(Consumer<String> names) {
        Map<?, ?> record = (Map<?, ?>) read();
        record.forEach((name, value) -> {
            if (value instanceof List) {
                repeated.add(name);
            }
        });
        fields(record).keySet().forEach(name -> names.accept(String.valueOf(name)));
        return true;
    }

    /** {@code <price currency="EUR">9.50</price>} gives the fields {@code price} and {@code price_currency}. */
    @Override
    public Map<?, ?> fields(Map<?, ?> record) {
        if (repeated.isEmpty() && record.values().stream().noneMatch(Map.class::isInstance)) {
            return record;
        }
        Map<Object, @Nullable Object> fields = new LinkedHashMap<>();
        record.forEach((name, value) -> {
            if (repeated.contains(name)) {
                fields.put(name, value == null || value instanceof List ? value : List.of(value));
            } else if (value instanceof Map<?, ?> inner && inner.get(name) instanceof String text) {
                fields.put(name, text);
                inner.forEach((key, attribute) -> {
                    if (!key.equals(name)) {
                        String joined = name + "_" + key;
                        fields.put(record.containsKey(joined) ? name + "@" + key : joined, attribute);
                    }
                });
            } else {
                fields.put(name, value);
            }
        });
        return fields;
    }

    @Override
    public long line() {
        return line;
    }

    @Override
    public void close() {
        input.close();
    }
}
