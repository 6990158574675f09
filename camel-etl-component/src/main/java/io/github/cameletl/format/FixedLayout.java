package io.github.cameletl.format;

import io.github.cameletl.job.EtlException;
import io.github.cameletl.job.Format;
import io.github.cameletl.job.Names;
import io.github.cameletl.value.Values;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes fixed-width text: numbers to the right, all else to the left. A value that is too long is never cut. */
final class FixedLayout implements FileLayout {

    private final List<String> columns;
    private final List<Integer> widths;
    /** For each width, the column that fills it. */
    private final int[] order;

    private final TextOutput output;
    private final String nullText;
    private final byte[] head;

    FixedLayout(Format format, List<String> columns) {
        this.columns = columns;
        this.widths = FixedRows.widths(format);
        this.order = format.columns().isEmpty()
                ? IntStream.range(0, widths.size()).toArray()
                : format.columns().stream()
                        .mapToInt(name -> Names.indexOf(columns, name))
                        .toArray();
        if (order.length != columns.size()
                || Arrays.stream(order).filter(i -> i >= 0).distinct().count() != order.length) {
            throw new EtlException("\"widths\" must give one width for each of the columns " + columns + ".");
        }
        this.output = new TextOutput(format, columns);
        this.nullText = Objects.requireNonNullElse(format.nullText(), "");
        this.head = output.head(format.header() ? this::line : names -> "");
    }

    @Override
    public byte[] head() {
        return head.clone();
    }

    @Override
    public byte[] record(@Nullable Object[] values) {
        return output.encode(line(values), values);
    }

    private String line(@Nullable Object[] values) {
        StringBuilder line = new StringBuilder(32 * values.length);
        for (int i = 0; i < order.length; i++) {
            Object value = values[order[i]];
            String text = value == null ? nullText : Values.text(value);
            int length = text.codePointCount(0, text.length());
            String column = columns.get(order[i]);
            if (length > widths.get(i)) {
                throw FileLayout.bad(
                        column, length + " characters, limit " + widths.get(i) + ". Raise it in \"widths\".");
            } else if (text.indexOf('\n') >= 0 || text.indexOf('\r') >= 0) {
                throw FileLayout.bad(column, "fixed-width text cannot hold a line break.");
            } else if (value != null && !nullText.isEmpty() && text.equals(nullText)) {
                throw FileLayout.bad(column, "the text would read as null. Change \"nullText\".");
            }
            TextOutput.checkWhole(column, text);
            String padding = " ".repeat(widths.get(i) - length);
            boolean right = value instanceof Number || value instanceof io.github.cameletl.value.Spelling.Spelt;
            line.append(right ? padding : text).append(right ? text : padding);
        }
        return line.append('\n').toString();
    }
}
