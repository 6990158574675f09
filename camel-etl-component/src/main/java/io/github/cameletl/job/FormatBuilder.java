package io.github.cameletl.job;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The options of a {@link Format}, for an origin or a file stage.
 *
 * @param <B> the builder that has them
 */
public abstract sealed class FormatBuilder<B extends FormatBuilder<B>> extends Draft
        permits OriginBuilder, StageBuilder {

    private @Nullable String name;
    private @Nullable String charset;
    private @Nullable String delimiter;
    private @Nullable String quote;
    private boolean header = true;
    private @Nullable Integer headerRow;
    private @Nullable Integer firstDataRow;
    private List<String> columns = List.of();
    private @Nullable String nullText;
    private @Nullable String dateFormat;
    private @Nullable String locale;
    private @Nullable String timeZone;
    private @Nullable String path;
    private final Map<String, String> fields = new LinkedHashMap<>();
    private @Nullable String sheet;
    private List<Integer> widths = List.of();
    private final List<String> widthNames = new ArrayList<>();
    private @Nullable String root;
    private @Nullable String record;
    private @Nullable String entry;

    FormatBuilder(Place place) {
        super(place);
    }

    abstract B self();

    /** Such as {@code csv}; the file's extension says it otherwise. */
    public B format(String name) {
        this.name = give("format", name);
        return self();
    }

    public B charset(String charset) {
        this.charset = give("charset", charset);
        return self();
    }

    /** What stands between fields, or the word {@code tab}. */
    public B delimiter(String delimiter) {
        // A space or a tab is a delimiter, and not a blank.
        give("delimiter", delimiter.isEmpty() ? "" : true);
        this.delimiter = delimiter;
        return self();
    }

    /** The quote character, or the word {@code none}. */
    public B quote(String quote) {
        give("quote", true);
        this.quote = quote;
        return self();
    }

    public B header(boolean header) {
        this.header = give("header", header);
        return self();
    }

    public B nullText(String nullText) {
        give("nullText", true);
        this.nullText = nullText;
        return self();
    }

    /** A {@link java.time.format.DateTimeFormatter} pattern. */
    public B dateFormat(String pattern) {
        this.dateFormat = give("dateFormat", pattern);
        return self();
    }

    /** A language tag, such as {@code de-DE}. */
    public B locale(String languageTag) {
        this.locale = give("locale", languageTag);
        return self();
    }

    public B timeZone(String zone) {
        this.timeZone = give("timeZone", zone);
        return self();
    }

    /** The line, from 1, that holds an origin's field names. */
    public B headerRow(int line) {
        this.headerRow = give("headerRow", line);
        return self();
    }

    /** The line, from 1, where an origin's data starts. */
    public B firstDataRow(int line) {
        this.firstDataRow = give("firstDataRow", line);
        return self();
    }

    /** The field names of an origin that has no header, or whose {@link #headerRow} they replace. */
    public B columns(String... names) {
        this.columns = give("columns", List.of(names));
        return self();
    }

    /** Where an origin's records are: a JSONPath, or for XML element names such as {@code /shop/orders/order}. */
    public B path(String path) {
        this.path = give("path", path);
        return self();
    }

    /** Adds a field to an origin's records, from a path inside each. */
    public B field(String name, String path) {
        give("fields", true);
        fields.put(name, path);
        return self();
    }

    /** The name of a workbook's sheet. */
    public B sheet(String name) {
        this.sheet = give("sheet", name);
        return self();
    }

    /** The characters in each column of fixed-width text. */
    public B widths(int... widths) {
        this.widths = give("widths", Arrays.stream(widths).boxed().toList());
        return self();
    }

    /** Adds a named column of fixed-width text. Such a file has no header unless {@link #header} says so. */
    public B width(String name, int width) {
        widthNames.add(name);
        this.widths =
                give("widths", Stream.concat(widths.stream(), Stream.of(width)).toList());
        return self();
    }

    /** The outermost element of XML. */
    public B root(String element) {
        this.root = give("root", element);
        return self();
    }

    /** The element of one XML record. */
    public B record(String element) {
        this.record = give("record", element);
        return self();
    }

    /** The name of the file inside a zip. */
    public B entry(String name) {
        this.entry = give("entry", name);
        return self();
    }

    /** For something that is no file, and so has no layout. */
    final void forbidLayout(Problems problems, String subject) {
        forbid(
                problems,
                subject,
                "format",
                "charset",
                "delimiter",
                "quote",
                "header",
                "nullText",
                "sheet",
                "widths",
                "root",
                "record",
                "entry");
        forbidReading(problems, subject);
    }

    final void forbidReading(Problems problems, String subject) {
        forbid(problems, subject, "headerRow", "firstDataRow", "columns", "path", "fields");
    }

    final void checkReading(Problems problems) {
        checkAtLeast(problems, "headerRow", headerRow, 1);
        checkAtLeast(problems, "firstDataRow", firstDataRow, 1);
        checkDistinct(problems, "columns", columns);
        checkAtMostOne(problems, List.of("path", "record"));
        if (!widthNames.isEmpty()) {
            forbid(problems, "'widths' that has names", "columns");
        }
        if (!hasHeader()) {
            forbid(problems, "an origin with 'header: false'", "headerRow");
            return;
        }
        int headerLine = headerRow == null ? 1 : headerRow;
        if (firstDataRow != null && firstDataRow >= 1 && firstDataRow <= headerLine) {
            problems.add(
                    at("firstDataRow"),
                    "'firstDataRow' is not below the header, which is on line " + headerLine
                            + ". Raise it, or say 'header: false'.");
        }
    }

    private boolean hasHeader() {
        return (widthNames.isEmpty() || has("header")) ? header : headerRow != null;
    }

    final Format buildFormat(boolean escapeFormulas) {
        return new Format(
                name,
                charset,
                delimiter,
                quote,
                hasHeader(),
                headerRow,
                firstDataRow,
                widthNames.isEmpty() ? columns : widthNames,
                nullText,
                dateFormat,
                locale,
                timeZone,
                escapeFormulas,
                new Structure(path, fields, sheet, widths, root, record, entry));
    }
}
