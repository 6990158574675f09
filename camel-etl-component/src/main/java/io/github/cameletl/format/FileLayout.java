package io.github.cameletl.format;

import io.github.cameletl.job.EtlException;
import io.github.cameletl.job.Format;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The bytes of a destination file. A layout keeps no state, so a file can be carried on after any record. */
public interface FileLayout {

    /** What comes before the first record. */
    byte[] head();

    /**
     * One record, with its line end.
     *
     * @throws io.github.cameletl.value.BadValue if the file cannot hold a value; the message names its column
     */
    byte[] record(@Nullable Object[] values);

    /** What comes after the last record. */
    byte[] tail();

    static FileLayout of(Path target, Format format, List<String> columns) {
        if (format.dateFormat() != null
                || format.locale() != null
                || format.timeZone() != null
                || format.headerRow() != null
                || format.firstDataRow() != null
                || !format.columns().isEmpty()) {
            throw new EtlException(
                    target
                            + ": dateFormat, locale, timeZone, headerRow, firstDataRow and columns are only for reading. Remove them; \"map\" names the columns, and a script can spell a value differently.");
        }
        return FileType.of(target.toString(), format).layout(format, columns);
    }
}
