package io.github.cameletl.value;

/** A value that its column cannot hold. The message gives the reason and the remedy, and does not name the column. */
public final class BadValue extends RuntimeException {

    private static final long serialVersionUID = 1L;
    private static final int QUOTED_LENGTH = 40;

    public BadValue(String reason) {
        // Bad values are routine, and a stack trace would cost more than the row.
        super(reason, null, false, false);
    }

    /** A refusal that starts by quoting the value. */
    BadValue(Object value, String predicate) {
        this(quote(Values.text(value)) + " " + predicate);
    }

    /** Refuses a value that is not of the column's kind at all, such as {@code n/a} for "a number". */
    static BadValue isNot(Object value, String kind) {
        return new BadValue(
                value, "is not " + kind + "; correct it, or set nullText on the origin if it stands for no value");
    }

    /** The start of a text in quotes, fit for one line of a terminal or a database. */
    static String quote(String text) {
        return '"' + printable(text, QUOTED_LENGTH) + '"';
    }

    static String printable(String text, int limit) {
        StringBuilder shown = new StringBuilder();
        int at = 0;
        while (at < text.length() && shown.length() < limit) {
            int c = text.codePointAt(at);
            at += Character.charCount(c);
            switch (c) {
                case '\n' -> shown.append("\\n");
                case '\r' -> shown.append("\\r");
                case '\t' -> shown.append("\\t");
                default -> shown.append(isHidden(c) ? Unicode.escape(c) : Character.toString(c));
            }
        }
        return at < text.length() ? shown + "..." : shown.toString();
    }

    private static boolean isHidden(int c) {
        int type = Character.getType(c);
        return type == Character.CONTROL
                || type == Character.FORMAT
                || type == Character.SURROGATE
                || type == Character.LINE_SEPARATOR
                || type == Character.PARAGRAPH_SEPARATOR;
    }
}
