package io.github.cameletl.format;

import io.github.cameletl.engine.Fields;
import io.github.cameletl.engine.Row;
import io.github.cameletl.engine.Rows;
import io.github.cameletl.job.EtlException;
import io.github.cameletl.job.Format;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One pass over fixed-width text. Padding is trimmed, and a line may stop short, as editors trim its last spaces. */
final class FixedRows implements Rows {

    private final TextInput input;
    private final List<Integer> widths;
    private final int total;
    private final @Nullable String nullText;
    private final Fields fields;

    static Rows open(Content content, Format format) {
        List<Integer> widths = widths(format);
        return TextInput.read(content, format, input -> new FixedRows(content.name(), input, widths, format));
    }

    static List<Integer> widths(Format format) {
        List<Integer> widths = format.structure().widths();
        if (widths.isEmpty()
                || widths.size() > Fields.LIMIT
                || widths.stream().anyMatch(width -> width < 1)
                || widths.stream().mapToLong(width -> width).sum() > RecordCursor.LIMIT) {
            throw new EtlException(
                    "Fixed-width text needs \"widths\" of 1 or more for each column, such as {id: 6, name: 30}.");
        }
        if (!format.columns().isEmpty() && format.columns().size() != widths.size()) {
            throw new EtlException("\"columns\" and \"widths\" differ in length. Give one width for each name.");
        }
        return widths;
    }

    private FixedRows(String name, TextInput input, List<Integer> widths, Format format) throws IOException {
        this.input = input;
        this.widths = widths;
        this.total = widths.stream().mapToInt(width -> width).sum();
        this.nullText = Syntax.nullText(format);
        this.fields = Fields.untyped(format.header() ? header(name, format) : Header.absent(widths.size(), format));
        input.release();
        input.seek(Objects.requireNonNullElse(format.firstDataRow(), 0));
    }

    private List<String> header(String name, Format format) throws IOException {
        input.seek(Objects.requireNonNullElse(format.headerRow(), 0));
        String line = input.readLine();
        while (line != null && line.isBlank()) {
            line = input.readLine();
        }
        if (line == null) {
            throw new EtlException(name + " is empty: it has no header and no rows.");
        }
        List<@Nullable String> cells = cut(line);
        if (cells.size() > widths.size()) {
            throw input.failure(
                    input.keptLine(),
                    "the header is longer than the " + total
                            + " characters of \"widths\". Check them and \"headerRow\".");
        }
        return Header.padded(Header.names(cells, format, name + " line " + input.keptLine()), widths.size());
    }

    @Override
    public Fields fields() {
        return fields;
    }

    @Override
    public @Nullable Row next() {
        try {
            String line = input.readLine();
            // A row of nulls is written at its full width, which tells it from an empty line.
            while (line != null && ((line.isBlank() && line.length() != total) || line.equals("\u001A"))) {
                line = input.readLine();
            }
            if (line == null) {
                return null;
            }
            List<@Nullable String> cells = cut(line);
            if (nullText != null) {
                cells.replaceAll(cell -> nullText.equals(cell) ? null : cell);
            }
            String fault = cells.size() == widths.size()
                    ? null
                    : Ragged.fault(cells, "as the line is longer than the " + total + " characters of \"widths\"");
            return new Row(input.keptLine(), Arrays.copyOf(cells.toArray(), widths.size()), fault);
        } catch (IOException e) {
            throw input.failure(input.keptLine(), "cannot be read: " + e.getMessage());
        }
    }

    /** One cell for each width, and one more if text is left over. */
    private List<@Nullable String> cut(String line) {
        boolean simple = line.codePointCount(0, line.length()) == line.length();
        List<@Nullable String> cells = new ArrayList<>(widths.size());
        int start = 0;
        for (int width : widths) {
            int end = simple
                    ? Math.min(line.length(), start + width)
                    : line.offsetByCodePoints(start, Math.min(width, line.codePointCount(start, line.length())));
            cells.add(trim(line, start, end));
            start = end;
        }
        String rest = trim(line, start, line.length());
        if (rest != null) {
            cells.add(rest);
        }
        return cells;
    }

    private static @Nullable String trim(String line, int start, int end) {
        int from = start;
        int to = end;
        while (to > from && line.charAt(to - 1) == ' ') {
            to--;
        }
        while (from < to && line.charAt(from) == ' ') {
            from++;
        }
        return from == to ? null : line.substring(from, to);
    }

    @Override
    public double progress() {
        return input.progress();
    }

    @Override
    public void close() {
        input.close();
    }
}
