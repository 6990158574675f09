package io.github.cameletl.format;

import io.github.cameletl.engine.Fields;
import io.github.cameletl.engine.Row;
import io.github.cameletl.engine.Rows;
import io.github.cameletl.job.EtlException;
import io.github.cameletl.job.Format;
import io.github.cameletl.value.Values;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.apache.camel.CamelContext;
import org.jspecify.annotations.Nullable;

/** One pass over delimited text. A row that does not fit the header is delivered with a fault, never mended. */
final class DelimitedRows implements Rows {

    private final TextInput input;
    private final Syntax syntax;
    private final @Nullable String nullText;
    private final Fields fields;
    private final Records records;
    private final int width;

    /** The width with the header's unnamed last columns. */
    private final int paddedWidth;
    /** Whether the first line ends with a bare LF, as in a file that {@link DelimitedLayout} wrote. */
    private final boolean bareLineFeeds;

    static Rows open(CamelContext context, Content content, Format format) {
        return TextInput.read(content, format, input -> new DelimitedRows(context, content.name(), input, format));
    }

    private DelimitedRows(CamelContext context, String name, TextInput input, Format format) throws IOException {
        if (!format.header() && format.headerRow() != null) {
            throw new EtlException(name + ": \"headerRow\" is set and \"header\" is false. Remove one of them.");
        }
        this.input = input;
        this.nullText = Syntax.nullText(format);
        Shape shape = Shape.find(context, input, format);
        this.syntax = shape.syntax();
        input.seek(shape.firstLine());
        Records top = new Records(context, input, syntax);
        var first = top.next();
        while (first != null && format.header() && top.isBlank(first)) {
            first = top.next();
        }
        if (first == null) {
            throw empty(name, format);
        }
        checkWidth(first.length);
        this.bareLineFeeds = !top.endsWithCrLf();
        List<String> names = format.header()
                ? Header.names(Arrays.asList(first), format, name + " line " + top.line())
                : Header.absent(first.length, format);
        this.fields = Fields.untyped(names);
        this.width = names.size();
        this.paddedWidth = format.header() ? first.length : width;
        input.seek(
                format.header()
                        ? Math.max(top.nextLine(), Objects.requireNonNullElse(format.firstDataRow(), 0))
                        : top.line());
        this.records = new Records(context, input, syntax);
    }

    private static EtlException empty(String name, Format format) {
        Integer line = format.header() ? format.headerRow() : format.firstDataRow();
        return new EtlException(
                line == null || line == 1
                        ? name + " is empty: it has no header and no rows."
                        : name + " has nothing from line " + line + " on. Check \""
                                + (format.header() ? "headerRow" : "firstDataRow") + "\".");
    }

    @Override
    public Fields fields() {
        return fields;
    }

    @Override
    public @Nullable Row next() {
        var cells = records.next();
        while (cells != null && records.isBlank(cells) && !isRowOfOneColumn(cells) && !isRowOfNulls(cells)) {
            cells = records.next();
        }
        if (cells == null) {
            return null;
        }
        String fault = cells.length == width ? null : fault(cells);
        if (nullText != null) {
            records.applyNullText(cells, nullText);
        }
        // A String[] would refuse converted values in any copy that is made of it.
        return new Row(records.line(), Arrays.copyOf(cells, width, Object[].class), fault);
    }

    /** With one column a blank line is how null is written, unless a marker stands for that. */
    private boolean isRowOfOneColumn(@Nullable String[] blank) {
        return paddedWidth == 1 && blank.length == 1 && (blank[0] != null || nullText == null);
    }

    private boolean isRowOfNulls(@Nullable String[] blank) {
        return bareLineFeeds
                && width > 1
                && blank.length == width
                && records.endsWithCrLf()
                && Arrays.stream(blank).allMatch(Objects::isNull);
    }

    private @Nullable String fault(@Nullable String[] cells) {
        checkWidth(cells.length);
        if (cells.length < width || cells.length > paddedWidth) {
            return Ragged.fault(cells.length, "expected " + paddedWidth, syntax, records.raw());
        }
        boolean spills = Arrays.stream(cells, width, cells.length).anyMatch(cell -> !Values.isBlank(cell));
        return spills ? Ragged.fault(cells.length, "but the header names only " + width, syntax, records.raw()) : null;
    }

    private void checkWidth(int cells) {
        if (cells > Fields.LIMIT) {
            throw RecordGuard.tooManyFields(input, input.keptLine());
        }
    }

    @Override
    public double progress() {
        return input.progress();
    }

    @Override
    public Format format(Format declared) {
        return declared.orDelimiter(syntax.delimiter());
    }

    @Override
    public void close() {
        input.close();
    }
}
