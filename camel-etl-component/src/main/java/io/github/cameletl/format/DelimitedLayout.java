package io.github.cameletl.format;

import io.github.cameletl.job.EtlException;
import io.github.cameletl.job.Format;
import io.github.cameletl.value.BadValue;
import io.github.cameletl.value.Values;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Writes delimited text that {@link DelimitedRows} reads back unchanged, with quotes only where they are needed. */
final class DelimitedLayout implements FileLayout {

    private final List<String> columns;
    private final Syntax syntax;
    private final TextOutput output;
    private final String nullText;
    private final boolean escapeFormulas;
    private final byte[] head;

    DelimitedLayout(Format format, List<String> columns) {
        this.columns = List.copyOf(columns);
        this.syntax = Syntax.of(format);
        this.nullText = Objects.requireNonNullElse(format.nullText(), "");
        this.escapeFormulas = format.escapeFormulas();
        this.output = new TextOutput(format, columns);
        if (!output.holds(syntax.delimiter()
                + nullText
                + (syntax.quote() == Syntax.NO_QUOTE ? "" : Character.toString(syntax.quote())))) {
            throw new EtlException(output + " cannot hold the delimiter, quote and null text. Change \"charset\".");
        }
        if (breaksRecord(nullText) || nullText.indexOf(syntax.quote()) >= 0) {
            throw new EtlException("\"nullText\" cannot hold the delimiter, a quote or a line break.");
        }
        this.head = output.head(names -> format.header() ? line(names, true) : "");
    }

    @Override
    public byte[] head() {
        return head.clone();
    }

    @Override
    public byte[] record(@Nullable Object[] values) {
        // A reader finds the delimiter from the header, or from a lone column's values.
        return output.encode(line(values, values.length == 1), values);
    }

    private String line(@Nullable Object[] values, boolean quoteUsualDelimiters) {
        StringBuilder line = new StringBuilder(24 * values.length);
        for (int i = 0; i < values.length; i++) {
            if (i > 0) {
                line.append(syntax.delimiter());
            }
            Object value = values[i];
            if (value == null) {
                line.append(nullText);
            } else if (value instanceof String text) {
                append(line, i, escapeFormulas ? Formulas.escape(text) : text, quoteUsualDelimiters);
            } else {
                append(line, i, Values.text(value), quoteUsualDelimiters);
            }
        }
        // Only its line end tells a row of nulls from the empty rows that spreadsheets leave.
        boolean nulls = values.length > 1
                && line.length() == (values.length - 1) * syntax.delimiter().length();
        return line.append(nulls ? "\r\n" : "\n").toString();
    }

    private void append(StringBuilder line, int column, String text, boolean quoteUsualDelimiters) {
        boolean plain = isPlain(text);
        if (!plain) {
            TextOutput.checkWhole(columns.get(column), text);
        }
        boolean readsAsNull = text.isEmpty() || text.equals(nullText);
        if (syntax.quote() == Syntax.NO_QUOTE) {
            if (readsAsNull || (!plain && breaksRecord(text))) {
                throw bad(
                        column,
                        (readsAsNull
                                        ? "without quotes the text would read as null."
                                        : "the text holds the delimiter or a line break.")
                                + " Set \"quote\".");
            }
            line.append(text);
        } else if (readsAsNull
                || text.isBlank()
                || (!plain && (breaksRecord(text) || text.indexOf(syntax.quote()) >= 0 || text.charAt(0) == '\uFEFF'))
                || (quoteUsualDelimiters && Syntax.USUAL.stream().anyMatch(text::contains))) {
            syntax.appendQuoted(line, text);
        } else {
            line.append(text);
        }
    }

    /** One quick look, which spares most values the others. */
    private boolean isPlain(String text) {
        char delimiter = syntax.delimiter().charAt(0);
        int quote = syntax.quote();
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == delimiter || c == quote || c < ' ' || c >= Character.MIN_SURROGATE) {
                return false;
            }
        }
        return true;
    }

    /** A long delimiter can also begin in the text and end in the delimiter that follows. */
    private boolean breaksRecord(String text) {
        return text.indexOf('\n') >= 0
                || text.indexOf('\r') >= 0
                || (text + syntax.delimiter()).indexOf(syntax.delimiter()) < text.length();
    }

    private BadValue bad(int column, String reason) {
        return FileLayout.bad(columns.get(column), reason);
    }
}
