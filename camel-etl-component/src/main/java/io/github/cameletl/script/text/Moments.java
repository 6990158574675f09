package io.github.cameletl.script.text;

import io.github.cameletl.engine.RowFault;
import io.github.cameletl.job.Format;
import io.github.cameletl.value.BadValue;
import io.github.cameletl.value.DateReader;
import java.time.ZoneId;
import java.time.temporal.Temporal;
import org.jspecify.annotations.Nullable;

/** Reads what a script passes as a date, as the job's origin spells dates. */
final class Moments {

    private static final Cache<Format, DateReader> READERS = new Cache<>(DateReader::new);

    private Moments() {}

    /** As {@link DateReader#read}, but a refusal is the row's fault. */
    static @Nullable Temporal read(@Nullable Object date, Format origin) {
        try {
            return READERS.get(origin).read(date);
        } catch (BadValue e) {
            throw new RowFault(null, String.valueOf(e.getMessage()));
        }
    }

    static ZoneId zone(Format origin) {
        return READERS.get(origin).zone();
    }
}
