package io.github.cameletl.script.text;

import java.util.Set;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.nodes.TextNode;
import org.jsoup.select.NodeFilter;

/** Lays out one parsed HTML document as text. Space and line breaks are held back until text follows them. */
final class HtmlText implements NodeFilter {

    private static final Set<String> HIDDEN = Set.of("head", "title", "script", "style", "template");
    private static final Set<String> PARAGRAPHS = Set.of("p", "h1", "h2", "h3", "h4", "h5", "h6", "blockquote", "pre");
    private static final Set<String> LINES = Set.of(
            "address",
            "article",
            "aside",
            "caption",
            "center",
            "dd",
            "details",
            "div",
            "dl",
            "dt",
            "fieldset",
            "figcaption",
            "figure",
            "footer",
            "form",
            "header",
            "hr",
            "legend",
            "li",
            "main",
            "nav",
            "ol",
            "option",
            "section",
            "summary",
            "table",
            "tr",
            "ul");

    private final StringBuilder out = new StringBuilder();
    private int breaks;
    private int tabs;
    private boolean space;
    private int preformatted;

    private HtmlText() {}

    static String of(String html) {
        HtmlText text = new HtmlText();
        Jsoup.parse(html).filter(text);
        return text.out.toString().stripTrailing();
    }

    @Override
    public FilterResult head(Node node, int depth) {
        if (node instanceof TextNode text) {
            write(text.getWholeText());
        } else if (node instanceof Element element) {
            String tag = element.normalName();
            if (HIDDEN.contains(tag)) {
                return FilterResult.SKIP_ENTIRELY;
            }
            switch (tag) {
                case "br" -> breaks++;
                case "pre" -> preformatted++;
                case "td", "th" -> tabs += element.previousElementSibling() == null ? 0 : 1;
                default -> {}
            }
            endLine(tag);
        }
        return FilterResult.CONTINUE;
    }

    @Override
    public FilterResult tail(Node node, int depth) {
        if (node instanceof Element element) {
            preformatted -= element.nameIs("pre") ? 1 : 0;
            endLine(element.normalName());
        }
        return FilterResult.CONTINUE;
    }

    private void endLine(String tag) {
        int wanted = PARAGRAPHS.contains(tag) ? 2 : LINES.contains(tag) ? 1 : 0;
        if (wanted > 0) {
            breaks = Math.max(breaks, wanted);
            tabs = 0;
        }
    }

    private void write(String text) {
        for (int at = 0; at < text.length(); at++) {
            char c = text.charAt(at);
            if (preformatted == 0 && " \t\n\r\f".indexOf(c) >= 0) {
                space = true;
            } else if (c == '\n') {
                breaks++;
            } else if (c != '\r') {
                separate();
                out.append(c == '\u00a0' ? ' ' : c);
            }
        }
    }

    private void separate() {
        if (breaks > 0 || tabs > 0) {
            out.append("\n".repeat(out.isEmpty() ? 0 : breaks)).append("\t".repeat(tabs));
        } else if (space && !out.isEmpty()) {
            out.append(' ');
        }
        breaks = 0;
        tabs = 0;
        space = false;
    }
}
