package io.github.cameletl.value;

import io.github.cameletl.job.Format;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.temporal.Temporal;
import org.jspecify.annotations.Nullable;

/** Reads dates that are bound for no column, so that an offset stays as it was given. Safe to share between threads. */
public final class DateReader {

    private static final Conventions PLAIN = Conventions.of(Format.DEFAULT, null);

    private final Conventions conventions;

    public DateReader(Format format) {
        conventions = Conventions.of(format, null);
    }

    /** The zone of times that name none. */
    public ZoneId zone() {
        return conventions.zone();
    }

    /**
     * A {@link LocalDateTime}, {@link OffsetDateTime} or {@link LocalTime}; null for what is no date at all.
     *
     * @throws BadValue if it is a date, but an ambiguous one or one that goes against the format
     */
    public @Nullable Temporal read(@Nullable Object object) {
        Object value = Values.of(object);
        Temporal time = value == null || value instanceof Temporal ? (Temporal) value : parse(Values.text(value));
        if (time == null || !TimeCodec.isWithinLimit(time)) {
            return null;
        }
        return time instanceof LocalDate date ? date.atStartOfDay() : time;
    }

    private @Nullable Temporal parse(String given) {
        String text = Unicode.strip(given);
        try {
            return text.isEmpty() ? null : TimeCodec.read(text, conventions);
        } catch (BadValue refusal) {
            if (looksLikeDate(text)) {
                throw refusal;
            }
            return null;
        }
    }

    private static boolean looksLikeDate(String text) {
        try {
            return !DateSpellings.isZero(text) && TimeCodec.read(text, PLAIN) != null;
        } catch (BadValue refusal) {
            return String.valueOf(refusal.getMessage()).contains("\" is ambiguous: ");
        }
    }
}
