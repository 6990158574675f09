package io.github.cameletl.format;

import io.github.cameletl.engine.Reject;
import io.github.cameletl.engine.Rows;
import io.github.cameletl.job.EtlException;
import io.github.cameletl.job.Format;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;

/** The reject file: UTF-8 CSV that is safe to open in a spreadsheet, and that reads back as the rows it came from. */
public final class RejectFile {

    static final String ERROR = "_error";
    static final List<String> NOTES = List.of("_row", "_outcome", "_stage", ERROR);

    private RejectFile() {}

    /** For an origin that is not delimited text. */
    public static void write(Path target, List<String> fields, Iterator<Reject> rejects) {
        write(target, fields, rejects, Format.DEFAULT);
    }

    /**
     * Replaces {@code target}, which appears whole or not at all.
     *
     * @param origin as {@link Rows#format} gave it; text that equals its null text is marked in a way that survives a
     *     spreadsheet
     */
    public static void write(Path target, List<String> fields, Iterator<Reject> rejects, Format origin) {
        // Semicolons say that 1.234 may be a whole number, and replay must know that too.
        Format format = Format.DEFAULT.orDelimiter(";".equals(origin.delimiter()) ? ";" : ",");
        Path part = target.toAbsolutePath().resolveSibling("." + UUID.randomUUID() + ".part");
        try {
            Files.createDirectories(Objects.requireNonNull(part.getParent()));
            try (Writer out =
                    new BufferedWriter(new OutputStreamWriter(Files.newOutputStream(part), StandardCharsets.UTF_8))) {
                out.write(header(fields, format));
                while (rejects.hasNext()) {
                    out.write(line(rejects.next(), fields.size(), Syntax.of(format), nullTextOf(origin)));
                }
            }
            Files.move(part, target, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw new EtlException(
                    "The reject file " + target + " cannot be written (" + e + "). Check \"rejectFile\".", e);
        } finally {
            part.toFile().delete();
        }
    }

    /** The rows of a reject file as the origin gave them, with any edits. */
    public static Rows read(CamelContext context, Content content, Format origin) {
        return new RejectRows(context, content, origin);
    }

    static Predicate<String> nullTextOf(Format origin) {
        String nullText = Syntax.nullText(origin);
        return text -> text.equals(nullText);
    }

    private static String header(List<String> fields, Format format) {
        List<String> names = Stream.concat(
                        fields.stream().map(name -> Formulas.mark(name, NOTES::contains)), NOTES.stream())
                .toList();
        return new String(new DelimitedLayout(format, names).head(), StandardCharsets.UTF_8);
    }

    /** All text is quoted, so that a bare null text can only be an edit. */
    private static String line(Reject reject, int width, Syntax syntax, Predicate<String> nullText) {
        StringBuilder line = new StringBuilder();
        for (int i = 0; i < width; i++) {
            String value = i < reject.values().size() ? reject.values().get(i) : null;
            if (value != null) {
                syntax.appendQuoted(line, Formulas.mark(value, nullText));
            }
            line.append(syntax.delimiter());
        }
        line.append(reject.row())
                .append(syntax.delimiter())
                .append(reject.outcome().name().toLowerCase(Locale.ROOT));
        for (String note : List.of(reject.stage(), reject.error())) {
            line.append(syntax.delimiter());
            if (!note.isEmpty()) {
                syntax.appendQuoted(line, Formulas.escape(note));
            }
        }
        return line.append('\n').toString();
    }
}
