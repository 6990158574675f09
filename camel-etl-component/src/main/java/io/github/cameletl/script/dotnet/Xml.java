package io.github.cameletl.script.dotnet;

import io.github.cameletl.engine.RowFault;
import java.io.IOException;
import java.io.StringReader;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import javax.xml.XMLConstants;
import javax.xml.namespace.NamespaceContext;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.xpath.XPath;
import javax.xml.xpath.XPathConstants;
import javax.xml.xpath.XPathExpressionException;
import javax.xml.xpath.XPathFactory;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.Attr;
import org.w3c.dom.DOMException;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.Node;
import org.w3c.dom.NodeList;
import org.w3c.dom.ls.DOMImplementationLS;
import org.w3c.dom.ls.LSException;
import org.w3c.dom.ls.LSSerializer;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.helpers.DefaultHandler;

/** The JDK's DOM, by handles. A document type is refused, so nothing is fetched and no entity expands. */
final class Xml {

    private static final String MAX_DEPTH = "500";
    private static final Pattern FORBIDDEN =
            Pattern.compile("[^\\t\\n\\r -\\x{D7FF}\\x{E000}-\\x{FFFD}\\x{10000}-\\x{10FFFF}]");

    private final DocumentBuilder parser = parser();
    private final XPath paths = XPathFactory.newDefaultInstance().newXPath();
    private final Map<String, Call.Target> targets = new HashMap<>();

    private Xml() {
        targets.put("create", call -> new Call.Handle(parser.newDocument()));
        targets.put("parse", call -> new Call.Handle(parse(call.text(0), call.flag(1))));
        targets.put("item", call -> new Call.Handle(call.get(0, List.class).get((int) call.number(1))));
        targets.put("size", call -> call.get(0, List.class).size());
        addReaders();
        addWriters();
    }

    static Map<String, Call.Target> targets() {
        return new Xml().targets;
    }

    private void addReaders() {
        on("name", (node, call) -> node.getNodeName());
        on("localName", (node, call) -> Objects.requireNonNullElse(node.getLocalName(), node.getNodeName()));
        on("namespace", (node, call) -> Objects.requireNonNullElse(node.getNamespaceURI(), ""));
        on("type", (node, call) -> (int) node.getNodeType());
        on("value", (node, call) -> node.getNodeValue());
        on("text", (node, call) -> node.getTextContent());
        on("xml", (node, call) -> write(node));
        on("parent", (node, call) -> new Call.Handle(node.getParentNode()));
        on("first", (node, call) -> new Call.Handle(node.getFirstChild()));
        on("last", (node, call) -> new Call.Handle(node.getLastChild()));
        on("next", (node, call) -> new Call.Handle(node.getNextSibling()));
        on("children", (node, call) -> all(node.getChildNodes()));
        on(
                "attributes",
                (node, call) -> all(
                        node.hasAttributes() ? node.getAttributes().getLength() : 0,
                        i -> node.getAttributes().item(i)));
        on(
                "byTag",
                (node, call) -> all(
                        node instanceof Document document
                                ? document.getElementsByTagName(call.text(1))
                                : element(node).getElementsByTagName(call.text(1))));
        on("select", (node, call) -> all(select(node, call.text(1), call.texts(2))));
    }

    private void addWriters() {
        on(
                "createElement",
                (node, call) -> new Call.Handle(
                        ((Document) node).createElementNS(call.text(2).isEmpty() ? null : call.text(2), call.text(1))));
        on("createText", (node, call) -> new Call.Handle(((Document) node).createTextNode(allowed(call.text(1)))));
        on("append", (node, call) -> new Call.Handle(node.appendChild(call.get(1, Node.class))));
        on("remove", (node, call) -> new Call.Handle(node.removeChild(call.get(1, Node.class))));
        on("setText", (node, call) -> {
            node.setTextContent(allowed(call.text(1)));
            return true;
        });
        on("setAttribute", (node, call) -> {
            element(node).setAttribute(call.text(1), allowed(call.text(2)));
            return true;
        });
    }

    private void on(String name, BiFunction<Node, Call, @Nullable Object> work) {
        targets.put(name, call -> {
            try {
                return work.apply(call.get(0, Node.class), call);
            } catch (DOMException | LSException e) {
                throw new RowFault(null, "XML does not allow this: " + e.getMessage());
            }
        });
    }

    private static DocumentBuilder parser() {
        try {
            DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultNSInstance();
            factory.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
            factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
            factory.setAttribute("jdk.xml.maxElementDepth", MAX_DEPTH);
            DocumentBuilder parser = factory.newDocumentBuilder();
            // The parser's own handler prints to the standard error.
            parser.setErrorHandler(new DefaultHandler());
            return parser;
        } catch (ParserConfigurationException e) {
            throw new IllegalStateException(e);
        }
    }

    private Document parse(String text, boolean keepSpace) {
        try {
            Document document = parser.parse(new InputSource(new StringReader(text)));
            if (!keepSpace) {
                dropIndentation(document.getDocumentElement());
            }
            return document;
        } catch (SAXException | IOException e) {
            String where = e instanceof SAXParseException at
                    ? " at line " + at.getLineNumber() + ", column " + at.getColumnNumber()
                    : "";
            throw new RowFault(null, "the text cannot be read as XML" + where + ": " + e.getMessage());
        }
    }

    /** As .NET does, unless {@code xml:space} says otherwise. */
    private static void dropIndentation(Element parent) {
        if (parent.getAttribute("xml:space").equals("preserve")) {
            return;
        }
        for (Node child = parent.getFirstChild(), next; child != null; child = next) {
            next = child.getNextSibling();
            if (child instanceof Element element) {
                dropIndentation(element);
            } else if (child.getNodeType() == Node.TEXT_NODE
                    && child.getNodeValue().trim().isEmpty()) {
                parent.removeChild(child);
            }
        }
    }

    private NodeList select(Node node, String path, List<String> namespaces) {
        paths.setNamespaceContext(new Prefixes(namespaces));
        try {
            return (NodeList) paths.evaluate(path, node, XPathConstants.NODESET);
        } catch (XPathExpressionException e) {
            throw new RowFault(
                    null,
                    "the XPath \"" + path + "\" selects no nodes: "
                            + Objects.requireNonNullElse(e.getCause(), e).getMessage());
        }
    }

    private static String write(Node node) {
        Document document = node instanceof Document self ? self : node.getOwnerDocument();
        LSSerializer writer = ((DOMImplementationLS) document.getImplementation()).createLSSerializer();
        writer.getDomConfig().setParameter("xml-declaration", false);
        if (node instanceof Attr) {
            throw new RowFault(null, "an attribute has no XML of its own; use its Name and Value");
        }
        return writer.writeToString(node);
    }

    private static Element element(Node node) {
        if (node instanceof Element element) {
            return element;
        }
        throw new RowFault(null, "the node " + node.getNodeName() + " is not an element");
    }

    private static String allowed(String text) {
        if (FORBIDDEN.matcher(text).find()) {
            throw new RowFault(null, "the text has a control character that XML cannot hold; remove it, or use Base64");
        }
        return text;
    }

    private static Call.Handle all(NodeList nodes) {
        return all(nodes.getLength(), nodes::item);
    }

    private static Call.Handle all(int size, IntFunction<Node> item) {
        return new Call.Handle(IntStream.range(0, size).mapToObj(item).toList());
    }

    /** Prefixes and their namespaces, in turn. XPath asks only the first question. */
    private record Prefixes(List<String> pairs) implements NamespaceContext {

        @Override
        public @Nullable String getNamespaceURI(String prefix) {
            for (int i = 0; i < pairs.size(); i += 2) {
                if (pairs.get(i).equals(prefix)) {
                    return pairs.get(i + 1);
                }
            }
            return prefix.equals(XMLConstants.XML_NS_PREFIX) ? XMLConstants.XML_NS_URI : null;
        }

        @Override
        public @Nullable String getPrefix(String namespace) {
            return null;
        }

        @Override
        public Iterator<String> getPrefixes(String namespace) {
            return Collections.emptyIterator();
        }
    }
}
