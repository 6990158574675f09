package io.github.cameletl.script.text;

/** Plain text out of markup. Lines end in {@code \n}. */
public final class Markup {

    private Markup() {}

    /**
     * The text of an RTF document. Text that is not RTF comes back as it is, since note columns often mix the two.
     *
     * @throws RowFault if the document is damaged
     */
    public static String rtfToText(String rtf) {
        String document = rtf.stripLeading();
        return document.startsWith("{\\rtf") ? RtfText.of(document) : rtf;
    }

    /** The text that a browser shows, with an empty line between paragraphs and a tab between table cells. */
    public static String htmlToText(String html) {
        return HtmlText.of(html);
    }

    /** The text without the characters that XML 1.0 forbids, lone surrogates among them. */
    public static String removeIllegalXml(String text) {
        StringBuilder legal = new StringBuilder(text.length());
        for (int at = 0; at < text.length(); ) {
            int c = text.codePointAt(at);
            if (isLegalXml(c)) {
                legal.appendCodePoint(c);
            }
            at += Character.charCount(c);
        }
        return legal.length() == text.length() ? text : legal.toString();
    }

    private static boolean isLegalXml(int c) {
        return c < ' '
                ? c == '\t' || c == '\n' || c == '\r'
                : c < 0xD800 || (c >= 0xE000 && c != 0xFFFE && c != 0xFFFF);
    }
}
