package io.github.cameletl.value;

import io.github.cameletl.job.InvalidJobException;
import java.text.ParsePosition;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.Temporal;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The {@code dateFormat} option: a pattern that is known to read a whole date, a whole time, or both. */
final class DatePattern {

    private static final ZonedDateTime SAMPLE = ZonedDateTime.of(2001, 2, 3, 16, 5, 6, 0, ZoneId.of("UTC"));
    private static final List<ChronoField> DATE_PARTS =
            List.of(ChronoField.YEAR, ChronoField.YEAR_OF_ERA, ChronoField.MONTH_OF_YEAR, ChronoField.DAY_OF_MONTH);

    private final String pattern;
    private final DateTimeFormatter formatter;
    private final boolean contradictsIso;

    DatePattern(String pattern, @Nullable Region region) {
        this.pattern = pattern;
        try {
            formatter = new DateTimeFormatterBuilder()
                    .parseCaseInsensitive()
                    .appendPattern(pattern)
                    // A strict formatter, which refuses 30 February, needs an era to go with yyyy.
                    .parseDefaulting(ChronoField.ERA, 1)
                    .toFormatter(region == null ? Locale.ENGLISH : region.locale())
                    .withResolverStyle(ResolverStyle.STRICT);
            String sample = formatter.format(SAMPLE);
            contradictsIso = sample.startsWith("2001-03") || sample.startsWith("2001-3-");
            if (!isWhole(formatter.parse(sample))) {
                throw invalid("does not give a whole date or time");
            }
        } catch (IllegalArgumentException | DateTimeException e) {
            throw invalid("is not a pattern (" + e.getMessage() + ")");
        }
    }

    /** Whether text that looks like ISO means something else here, as with {@code yyyy-dd-MM}. */
    boolean contradictsIso() {
        return contradictsIso;
    }

    /** One pattern serves a whole origin, so a time may follow a date that the pattern reads, or stand alone. */
    Temporal parse(String text) {
        Temporal time;
        try {
            ParsePosition position = new ParsePosition(0);
            time = whole(formatter.parse(text, position));
            String rest = text.substring(position.getIndex());
            if (!rest.isEmpty()) {
                time = time instanceof LocalDate date ? ClockSpellings.after(date, rest) : null;
            }
        } catch (DateTimeException e) {
            time = ClockSpellings.alone(text);
        }
        if (time == null) {
            throw new BadValue(
                    text, "is not a date in the form " + pattern + "; correct it, or set dateFormat on the mapping");
        }
        return time;
    }

    private static @Nullable Temporal whole(TemporalAccessor parts) {
        LocalDate date = parts.query(TemporalQueries.localDate());
        LocalTime time = parts.query(TemporalQueries.localTime());
        ZoneId zone = parts.query(TemporalQueries.zone());
        if (!isWhole(parts)) {
            return null;
        } else if (date == null) {
            return zone == null ? time : null;
        } else if (zone == null) {
            return time == null ? date : date.atTime(time);
        }
        ZoneOffset offset = parts.query(TemporalQueries.offset());
        return Conventions.instant(date.atTime(time == null ? LocalTime.MIN : time), offset == null ? zone : offset);
    }

    /** False if a part was read and then left out, as the hour is by {@code hh} with no {@code a}. */
    private static boolean isWhole(TemporalAccessor parts) {
        boolean date = parts.query(TemporalQueries.localDate()) != null;
        boolean time = parts.query(TemporalQueries.localTime()) != null;
        if (date && time) {
            return true;
        }
        for (ChronoField field : ChronoField.values()) {
            if ((date ? field.isTimeBased() : DATE_PARTS.contains(field)) && parts.isSupported(field)) {
                return false;
            }
        }
        return date || time;
    }

    private InvalidJobException invalid(String fault) {
        return new InvalidJobException("dateFormat \"" + pattern + "\" " + fault + "; write yyyy for the year, MM for"
                + " the month, dd for the day and HH:mm:ss or hh:mm a for the time");
    }
}
