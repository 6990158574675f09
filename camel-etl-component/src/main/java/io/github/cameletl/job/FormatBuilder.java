package io.github.cameletl.job;

import java.util.List;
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

    /** For something that is no file, and so has no layout. */
    final void forbidLayout(Problems problems, String subject) {
        forbid(problems, subject, "format", "charset", "delimiter", "quote", "header", "nullText");
        forbidReading(problems, subject);
    }

    final void forbidReading(Problems problems, String subject) {
        forbid(problems, subject, "headerRow", "firstDataRow", "columns");
    }

    final void checkReading(Problems problems) {
        checkAtLeast(problems, "headerRow", headerRow, 1);
        checkAtLeast(problems, "firstDataRow", firstDataRow, 1);
        checkDistinct(problems, "columns", columns);
        if (!header) {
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

    final Format buildFormat(boolean escapeFormulas) {
        return new Format(
                name,
                charset,
                delimiter,
                quote,
                header,
                headerRow,
                firstDataRow,
                columns,
                nullText,
                dateFormat,
                locale,
                timeZone,
                escapeFormulas);
    }
}
