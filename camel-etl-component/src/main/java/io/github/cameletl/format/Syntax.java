package io.github.cameletl.format;

import io.github.cameletl.job.EtlException;
import io.github.cameletl.job.Format;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The marks that give delimited text its shape.
 *
 * @param quote {@link #NO_QUOTE} if there is none
 */
record Syntax(String delimiter, int quote) {

    static final int NO_QUOTE = -1;

    /** The delimiters that a file may use without saying so. */
    static final List<String> USUAL = List.of(",", ";", "\t", "|");

    Syntax {
        if (delimiter.isEmpty()
                || delimiter.contains("\n")
                || delimiter.contains("\r")
                || delimiter.indexOf(quote) >= 0) {
            throw new EtlException("\"delimiter\" must be one or more characters, with no line break or quote.");
        }
    }

    /** With a comma unless the format says otherwise. */
    static Syntax of(Format format) {
        return of(Objects.requireNonNullElse(format.delimiter(), ","), format);
    }

    /** With the format's quote. */
    static Syntax of(String delimiter, Format format) {
        String quote = Objects.requireNonNullElse(format.quote(), "\"");
        if (quote.length() > 1 || quote.equals("\n") || quote.equals("\r")) {
            throw new EtlException("\"quote\" must be one character, or none.");
        }
        // A tab is hard to type on a command line.
        return new Syntax(delimiter.replace("\\t", "\t"), quote.isEmpty() ? NO_QUOTE : quote.charAt(0));
    }

    static Charset charset(Format format) {
        String name = format.charset();
        try {
            return name == null ? StandardCharsets.UTF_8 : Charset.forName(name);
        } catch (IllegalArgumentException e) {
            throw new EtlException(
                    "\"charset\" is \"" + name
                            + "\", which is not known. Use a name such as UTF-8, UTF-16 or windows-1252.",
                    e);
        }
    }

    /** The text that stands for null, if there is one besides the empty cell. */
    static @Nullable String nullText(Format format) {
        return "".equals(format.nullText()) ? null : format.nullText();
    }

    /** The delimiter as a user would type it. */
    String shown() {
        return "\"" + delimiter.replace("\t", "\\t") + "\"";
    }

    void appendQuoted(StringBuilder out, String text) {
        String mark = String.valueOf((char) quote);
        out.append(mark).append(text.replace(mark, mark + mark)).append(mark);
    }
}
