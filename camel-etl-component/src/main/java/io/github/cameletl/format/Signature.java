package io.github.cameletl.format;

import io.github.cameletl.job.Format;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a file plainly is, to go by its first bytes. */
enum Signature {
    GZIP("\\x1F\\x8B", null, "gzip. Give it a name that ends with .gz."),
    ZIP(
            "PK(\\x03\\x04|\\x05\\x06)",
            FileType.XLSX,
            "a zip or a workbook. Give it a name that ends with .zip or .xlsx."),
    OLE("\\xD0\\xCF\\x11\\xE0", null, "an .xls workbook, or one with a password. Save it as .xlsx with no password."),
    BINARY("%PDF-|PAR1\\x15", null, "a PDF or Parquet file. Export the table as CSV."),
    HTML("(?i)\\s*+<(!doctype html|html[\\s>])", null, "a web page. Check where it came from."),
    XML(
            "\\s*+<(\\?xml|!--|!DOCTYPE|[^\\s<>,;]++(\\s++[^\\s<>=]++\\s*+=|\\s*+>\\s*+(<[^<>]*+>[^<]*+)*?<(/|[^<>=]*+=|[^<>/]*+/>))|[^\\s<>]+/>)",
            FileType.XML,
            "XML. Rename it, or set \"format\"."),
    JSON(
            "[\\s\\[]*+\\{\\s*+(\"[^\"\\n]*+\"\\s*+:|}\\s*+([,\\]{]|$))|\\s*+\\[\\s*+(\\[|\"[^\"\\n]*+\"\\s*+,|[-\\d.]++\\s*+,|[^\\[\\]]*+(?<=[\\s\\[\"\\d])]\\s*+$)",
            FileType.JSON,
            "JSON. Rename it, or set \"format\"."),
    TEXT("", null, "plain text. Rename it, or set \"format\".");

    private static final int LENGTH = 512;

    final @Nullable FileType type;
    final String advice;
    private final String start;

    Signature(String start, @Nullable FileType type, String advice) {
        this.start = start;
        this.type = type;
        this.advice = advice;
    }

    static Signature of(Content content) {
        String start;
        try (InputStream in = content.open()) {
            start = new String(in.readNBytes(LENGTH), StandardCharsets.ISO_8859_1);
        } catch (IOException e) {
            throw content.unreadable(e);
        }
        // Only ASCII matters here, so dropping the mark and the zeros does for UTF-16 and UTF-32.
        String text = start.replace("\0", "").replaceFirst("^(\\xEF\\xBB\\xBF|\\xFF\\xFE|\\xFE\\xFF)", "");
        return Arrays.stream(values())
                .filter(signature ->
                        Pattern.compile(signature.start).matcher(text).lookingAt())
                .findFirst()
                .orElseThrow();
    }

    /** Text may be whatever "format" says, and its parser has the last word. */
    boolean fits(FileType wanted, Format format) {
        if (wanted == FileType.XLSX || this == ZIP) {
            return wanted == type;
        }
        return switch (this) {
            case TEXT -> true;
            case JSON, XML, HTML ->
                wanted == type
                        || (this == JSON && wanted == FileType.JSONL)
                        || wanted == FileType.FIXED
                        || format.name() != null;
            default -> false;
        };
    }
}
