package io.github.cameletl.value;

import io.github.cameletl.job.Mapping;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.Temporal;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Dates, times of day, timestamps and instants. */
final class TimeCodec extends ParsingCodec {

    private final ColumnType.Kind kind;
    private final int places;
    private final Conventions conventions;
    private final boolean round;
    private final boolean zeroDateAsNull;

    TimeCodec(ColumnType type, Conventions conventions, Set<Mapping.Option> options) {
        this.conventions = conventions;
        kind = type.kind();
        places = Math.max(0, Math.min(type.scale(), IsoTimes.NANO_DIGITS));
        round = options.contains(Mapping.Option.ROUND);
        zeroDateAsNull = options.contains(Mapping.Option.ZERO_DATE_AS_NULL);
    }

    /** The date or time that a text spells, whichever it is; null if it is neither. */
    static @Nullable Temporal read(String text, Conventions conventions) {
        DatePattern pattern = conventions.pattern();
        Temporal iso = pattern != null && pattern.contradictsIso() ? null : IsoTimes.parse(text);
        return iso != null ? iso : DateSpellings.parse(text, conventions);
    }

    static boolean isWithinLimit(Temporal time) {
        int year = time instanceof LocalTime ? 1 : time.get(ChronoField.YEAR);
        return year >= 1 && year <= 9999;
    }

    @Override
    @Nullable
    Object parse(String text) {
        if (kind != ColumnType.Kind.TIME && text.charAt(0) == '0' && DateSpellings.isZero(text)) {
            if (zeroDateAsNull) {
                return null;
            }
            throw new BadValue(text, "is not a date; set zeroDateAsNull: true on the mapping to load it as null");
        }
        Temporal time = read(text, conventions);
        if (time == null) {
            throw new BadValue(
                    text,
                    "is not " + noun() + "; correct it, set dateFormat, or set nullText on the origin if it stands"
                            + " for no value");
        }
        return fitted(time);
    }

    @Override
    @Nullable
    Object cast(Object value) {
        // A number such as 20260304 is read as it would be from a file.
        return value instanceof Temporal time ? fitted(time) : parse(Values.text(value));
    }

    private Temporal fitted(Temporal time) {
        if ((kind == ColumnType.Kind.TIME) != (time instanceof LocalTime)) {
            throw new BadValue(time, "is not " + noun() + "; map it to a column of its own type");
        } else if (time instanceof LocalTime clock) {
            return clock.withNano(nanos(clock, time));
        }
        limited(time, time);
        return switch (kind) {
            case DATE -> time instanceof LocalDate ? time : date(time);
            case TIMESTAMP -> timestamp(time);
            default -> instant(time);
        };
    }

    private LocalDate date(Temporal time) {
        LocalDateTime local = local(time);
        if (!round && !local.toLocalTime().equals(LocalTime.MIDNIGHT)) {
            String where = time instanceof OffsetDateTime ? " in timeZone " + zoneName() : "";
            throw new BadValue(
                    time,
                    "has a time of day" + where + " and the column holds only a date; change the column or set"
                            + " round: true on the mapping");
        }
        return local.toLocalDate();
    }

    private LocalDateTime timestamp(Temporal time) {
        LocalDateTime local = local(time);
        return local.withNano(nanos(local, time));
    }

    private OffsetDateTime instant(Temporal time) {
        OffsetDateTime instant;
        if (time instanceof OffsetDateTime given) {
            instant = given;
        } else if (time instanceof LocalDate date) {
            instant = date.atStartOfDay(conventions.zone()).toOffsetDateTime();
        } else {
            instant = Conventions.instant((LocalDateTime) time, conventions.zone());
        }
        return limited(instant.withOffsetSameInstant(ZoneOffset.UTC), time).withNano(nanos(instant, time));
    }

    private LocalDateTime local(Temporal time) {
        if (time instanceof OffsetDateTime instant) {
            return limited(instant.atZoneSameInstant(conventions.zone()).toLocalDateTime(), time);
        }
        return time instanceof LocalDate date ? date.atStartOfDay() : (LocalDateTime) time;
    }

    /** Always rounds down: rounding up could carry a time into the next day or year. */
    private int nanos(Temporal time, Temporal given) {
        int nanos = time.get(ChronoField.NANO_OF_SECOND);
        int excess = nanos % IsoTimes.nanosInPlace(places);
        if (excess != 0 && !round) {
            throw new BadValue(
                    given,
                    "has more than " + places + " decimal places in its seconds; change the column or set"
                            + " round: true on the mapping");
        }
        return nanos - excess;
    }

    private static <T extends Temporal> T limited(T time, Temporal given) {
        if (!isWithinLimit(time)) {
            throw new BadValue(given, "is outside the years 0001 to 9999; correct it or load it as text");
        }
        return time;
    }

    private String zoneName() {
        return conventions.zone().equals(ZoneOffset.UTC)
                ? "UTC"
                : conventions.zone().getId();
    }

    private String noun() {
        return switch (kind) {
            case DATE -> "a date";
            case TIME -> "a time of day";
            default -> "a date and time";
        };
    }
}
