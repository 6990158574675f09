package io.github.cameletl.format;

import com.ctc.wstx.api.WstxInputProperties;
import com.ctc.wstx.stax.WstxInputFactory;
import io.github.cameletl.job.EtlException;
import io.github.cameletl.value.Json;
import java.io.InputStream;
import java.io.Reader;
import javax.xml.stream.Location;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.apache.camel.util.IOHelper;
import org.jspecify.annotations.Nullable;

/** An XML parser that reads no DTD and no entity, and whose failures name their position. */
final class XmlInput implements AutoCloseable {

    private static final XMLInputFactory FACTORY = factory();

    final XMLStreamReader reader;
    private final String name;
    private final java.io.Closeable source;
    private final StringBuilder text = new StringBuilder();
    private int depth;

    /** The document says what its encoding is. */
    XmlInput(String name, InputStream bytes) {
        this(name, bytes, () -> FACTORY.createXMLStreamReader(bytes));
    }

    XmlInput(String name, Reader text) {
        this(name, text, () -> FACTORY.createXMLStreamReader(text));
    }

    private XmlInput(String name, java.io.Closeable source, Opener opener) {
        this.name = name;
        this.source = source;
        try {
            this.reader = opener.open();
        } catch (XMLStreamException e) {
            IOHelper.close(source);
            throw broken(name, e, e.getLocation());
        }
    }

    private interface Opener {
        XMLStreamReader open() throws XMLStreamException;
    }

    private static XMLInputFactory factory() {
        XMLInputFactory factory = new WstxInputFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        factory.setProperty("com.ctc.wstx.lazyParsing", false);
        factory.setProperty(WstxInputProperties.P_MAX_ELEMENT_DEPTH, Json.MAX_DEPTH / 2);
        factory.setProperty(WstxInputProperties.P_MAX_TEXT_LENGTH, RecordCursor.LIMIT);
        factory.setProperty(WstxInputProperties.P_MAX_ATTRIBUTE_SIZE, RecordCursor.LIMIT);
        factory.setProperty(WstxInputProperties.P_INPUT_BUFFER_LENGTH, 1 << 14);
        return factory;
    }

    /** How many elements are open. */
    int depth() {
        return depth;
    }

    /** The current element's name, without its prefix. */
    String name() {
        return reader.getLocalName();
    }

    /** An attribute of the current element, in any namespace. */
    @Nullable
    String attribute(String attribute) {
        return reader.getAttributeValue(null, attribute);
    }

    /** Moves to the next start of an element; false once fewer than {@code within} are open, or at the end. */
    boolean nextWithin(int within) {
        return next(within, null);
    }

    /** As {@link #nextWithin}, and adds the text on the way to {@code passed}. */
    boolean next(int within, @Nullable StringBuilder passed) {
        try {
            while (depth >= within && reader.hasNext()) {
                switch (reader.next()) {
                    case XMLStreamConstants.START_ELEMENT -> {
                        depth++;
                        return true;
                    }
                    case XMLStreamConstants.END_ELEMENT -> depth--;
                    case XMLStreamConstants.CHARACTERS, XMLStreamConstants.CDATA, XMLStreamConstants.SPACE ->
                        keep(passed);
                    default -> {}
                }
            }
            return false;
        } catch (XMLStreamException e) {
            throw broken(name, e, e.getLocation() != null ? e.getLocation() : reader.getLocation());
        }
    }

    private void keep(@Nullable StringBuilder passed) {
        if (passed != null) {
            passed.append(reader.getTextCharacters(), reader.getTextStart(), reader.getTextLength());
            if (passed.length() > RecordCursor.LIMIT) {
                throw failure("a text has more than " + RecordCursor.LIMIT + " characters, which is the limit.");
            }
        }
    }

    /** Reads to the end of the current element, and gives all the text in it. */
    String text() {
        text.setLength(0);
        finish(text);
        return text.toString();
    }

    /** Reads to the end of the current element. */
    void finish(@Nullable StringBuilder passed) {
        int within = depth;
        while (depth >= within) {
            next(within, passed);
        }
    }

    long line() {
        return reader.getLocation().getLineNumber();
    }

    EtlException failure(String problem) {
        return new EtlException(name + " line " + line() + ": " + problem);
    }

    private static EtlException broken(String name, XMLStreamException e, @Nullable Location at) {
        String where = at == null ? " line 1" : " line " + at.getLineNumber() + ", column " + at.getColumnNumber();
        String fault =
                String.valueOf(e.getMessage()).lines().findFirst().orElse("").strip();
        String advice = e.getCause() instanceof java.io.CharConversionException
                ? "Set \"charset\" to the file's encoding, such as windows-1252."
                : fault.contains("general entity")
                        ? "DTDs and entities are never read; write the text out."
                        : "Correct the file.";
        return new EtlException(name + where + ": this cannot be read as XML (" + fault + "). " + advice, e);
    }

    @Override
    public void close() {
        IOHelper.close(source);
    }
}
