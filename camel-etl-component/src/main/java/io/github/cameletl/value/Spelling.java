package io.github.cameletl.value;

import io.github.cameletl.job.Format;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.temporal.Temporal;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Spells dates and numbers for a written file, in a way that an origin with the same options reads back. */
public final class Spelling {

    private final ZoneId zone;
    private final boolean zoned;
    private final char decimalMark;
    private final @Nullable DateTimeFormatter pattern;
    private final boolean showsDate;
    private final boolean showsTime;

    /** @param numbers whether numbers are text in this file, and so take the locale's decimal mark */
    public Spelling(Format format, boolean numbers) {
        Conventions conventions = Conventions.of(format, null);
        Region region = conventions.region();
        String declared = format.dateFormat();
        this.zone = conventions.zone();
        this.zoned = format.timeZone() != null;
        this.decimalMark = numbers ? conventions.decimalMark() : '.';
        this.pattern = declared == null
                ? null
                : DateTimeFormatter.ofPattern(declared, region == null ? Locale.ENGLISH : region.locale());
        String letters = declared == null ? "" : declared.replaceAll("'[^']*'", "");
        this.showsDate = letters.matches(".*[yuY].*");
        this.showsTime = letters.matches(".*[HhKk].*");
    }

    /** A copy of a row, with text in place of what the options respell. */
    public @Nullable Object[] apply(@Nullable Object[] values) {
        @Nullable Object[] spelt = values.clone();
        for (int i = 0; i < spelt.length; i++) {
            Object value = spelt[i];
            if (value instanceof Temporal time) {
                spelt[i] = time(time);
            } else if (decimalMark != '.' && value instanceof Number && !(value instanceof Long)) {
                spelt[i] = new Spelt(Values.text(value).replace('.', decimalMark));
            }
        }
        return spelt;
    }

    private Object time(Temporal value) {
        if (value instanceof OffsetDateTime instant && (zoned || showsDate)) {
            java.time.ZonedDateTime there = instant.atZoneSameInstant(zone);
            return pattern == null || !showsDate
                    ? there.toOffsetDateTime()
                    : timestamp(pattern, there, there.toLocalTime());
        } else if (pattern == null) {
            return value;
        } else if (value instanceof LocalDate date && showsDate) {
            return pattern.format(date.atStartOfDay().atZone(zone));
        } else if (value instanceof LocalDateTime time && showsDate) {
            // In a region's zone, a time that the clocks skip would be shifted.
            return timestamp(pattern, time.atZone(zone.getRules().getOffset(time)), time.toLocalTime());
        }
        return value instanceof LocalTime && !showsDate ? pattern.format(value) : value;
    }

    /** One pattern serves a whole file, so a time follows a pattern that has only a date. */
    private String timestamp(DateTimeFormatter formatter, Temporal value, LocalTime time) {
        return formatter.format(value) + (showsTime ? "" : " " + Values.text(time));
    }

    /** A number as text, which a layout still aligns as a number and never takes for a formula. */
    public static final class Spelt {
        private final String text;

        private Spelt(String text) {
            this.text = text;
        }

        @Override
        public String toString() {
            return text;
        }
    }
}
