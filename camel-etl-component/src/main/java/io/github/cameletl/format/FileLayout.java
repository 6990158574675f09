package io.github.cameletl.format;

import io.github.cameletl.job.Format;
import io.github.cameletl.value.BadValue;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The bytes of a destination file while it is being written. A layout keeps no state, so a file can be carried on after
 * any record. What cannot be written that way is converted once the file is complete.
 */
public interface FileLayout {

    /** What comes before the first record. */
    byte[] head();

    /** Whether such a file holds a number or a date just as it would hold that value's text. */
    static boolean writesPlainText(Path target, Format format) {
        FileType type = FileType.of(target.getFileName().toString(), format);
        return (type == FileType.CSV || type == FileType.TSV)
                && !format.escapeFormulas()
                && format.dateFormat() == null
                && format.locale() == null
                && format.timeZone() == null;
    }

    /**
     * One record, with its line end.
     *
     * @throws io.github.cameletl.value.BadValue if the file cannot hold a value; the message names its column
     */
    byte[] record(@Nullable Object[] values);

    /** What comes after the last record. */
    default byte[] tail() {
        return new byte[0];
    }

    /** The most lines that the head and the records may have together. Where there is a limit, a record is one line. */
    default long lineLimit() {
        return Long.MAX_VALUE;
    }

    default boolean needsConversion() {
        return false;
    }

    /** Makes the file out of its head, records and tail. */
    default void convert(BufferedInputStream part, OutputStream file) throws IOException {
        part.transferTo(file);
    }

    /** The head, records and tail of a finished file, so that more records can follow. */
    default InputStream restore(Content file) throws IOException {
        return file.open();
    }

    static FileLayout of(Path target, Format format, List<String> columns) {
        return new WrappedLayout(target, format, columns);
    }

    static BadValue bad(String column, String reason) {
        return new BadValue("column \"" + column + "\": " + reason);
    }
}
