package io.github.cameletl.value;

import io.github.cameletl.job.Format;
import io.github.cameletl.value.ColumnType.Kind;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.Temporal;
import java.util.Collections;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Finds the type for a new column: the narrowest that holds every value seen and changes none. When in doubt it is
 * text. One thread uses an instance.
 */
public final class TypeGuess {

    /** Most databases keep no finer time than microseconds. */
    private static final int MICRO_PLACES = 6;

    /** A double holds any whole number of this many digits. */
    private static final int DOUBLE_DIGITS = 15;

    private static final Set<Kind> NUMBERS = EnumSet.of(Kind.INTEGER, Kind.DECIMAL, Kind.FLOAT, Kind.DOUBLE);
    private static final Set<Kind> LOCAL_TIMES = EnumSet.of(Kind.DATE, Kind.TIMESTAMP);

    private final Conventions conventions;
    private final Set<Kind> kinds = EnumSet.noneOf(Kind.class);
    private int wholeDigits;
    private int scale;
    private boolean beyondDouble;
    private boolean finite = true;
    private boolean finerThanMicros;

    /** Guesses for values that are spelt as the format says. */
    public TypeGuess(Format format) {
        this(format, null);
    }

    /** @param dateFormat this column's own pattern, which outranks the format's */
    public TypeGuess(Format format, @Nullable String dateFormat) {
        conventions = Conventions.of(format, dateFormat);
    }

    public void see(@Nullable Object object) {
        if (kinds.contains(Kind.TEXT)) {
            return;
        }
        try {
            Object value = Values.of(object);
            if (value != null && !Values.isBlank(value)) {
                kinds.add(kind(value instanceof String text ? meaning(text) : value));
            }
        } catch (BadValue e) {
            kinds.add(Kind.TEXT);
        }
    }

    /** Text has no limit, a decimal has just the digits seen, and a time has microseconds unless it needs more. */
    public ColumnType type() {
        Kind kind = commonKind();
        return switch (kind) {
            case INTEGER -> ColumnType.of(kind, Long.SIZE, 0);
            case DECIMAL -> ColumnType.of(kind, Math.max(1, wholeDigits + scale), scale);
            case TIME, TIMESTAMP, INSTANT ->
                ColumnType.of(kind, 0, finerThanMicros ? IsoTimes.NANO_DIGITS : MICRO_PLACES);
            default -> ColumnType.of(kind);
        };
    }

    private Kind commonKind() {
        if (kinds.size() <= 1) {
            return kinds.isEmpty() ? Kind.TEXT : kinds.iterator().next();
        } else if (!NUMBERS.containsAll(kinds)) {
            return kinds.equals(LOCAL_TIMES) ? Kind.TIMESTAMP : Kind.TEXT;
        } else if (!kinds.contains(Kind.DECIMAL) && !beyondDouble) {
            return Kind.DOUBLE;
        }
        return finite ? Kind.DECIMAL : Kind.TEXT;
    }

    /** The value that a text plainly stands for, or else the text. */
    private Object meaning(String text) {
        if (Unicode.strip(text).length() < text.length()) {
            return text;
        }
        String word = text.length() <= 5 ? text.toLowerCase(Locale.ROOT) : "";
        if (word.equals("true") || word.equals("false")) {
            return word.equals("true");
        }
        // A pattern such as yyyyMMdd says that digits can be a date. Among numbers it is not worth trying.
        boolean dateFirst = conventions.pattern() != null && Collections.disjoint(kinds, NUMBERS);
        Object value = dateFirst ? timeOrNull(text) : null;
        value = value == null ? numberOrNull(text) : value;
        value = value == null && !isDigits(text) ? timeOrNull(text) : value;
        return value == null ? text : value;
    }

    private @Nullable Object numberOrNull(String text) {
        int start = text.startsWith("-") ? 1 : 0;
        if (!Unicode.isDigit(text.charAt(text.length() - 1))
                || !Unicode.isDigit(text.charAt(start))
                || (text.charAt(start) == '0'
                        && text.length() > start + 1
                        && Unicode.isDigit(text.charAt(start + 1)))) {
            return null;
        }
        BigDecimal number = Numbers.plain(text, conventions);
        number = number == null ? spelt(text.substring(start), text) : number;
        if (number == null || (start == 1 && number.signum() == 0 && number.scale() == 0)) {
            return null;
        }
        return number.scale() == 0 ? Values.of(number.toBigInteger()) : number;
    }

    /** An amount with groups or a decimal comma, unless it could as well be a phone number, a code or a list. */
    private @Nullable BigDecimal spelt(String unsigned, String text) {
        String marks = marks(unsigned);
        if (marks.chars().anyMatch(c -> Character.isLetter(c) || c == '-' || c == '/' || c == ':')) {
            return null;
        }
        BigDecimal number;
        try {
            number = Numbers.parse(text, conventions);
        } catch (BadValue e) {
            return null;
        }
        boolean amount;
        if (number.scale() == 0) {
            amount = marks.isEmpty() || marks.charAt(0) == ',' || (conventions.region() != null && !isSpaced(marks));
        } else {
            amount = !marks.equals(",") || conventions.region() != null || conventions.dotMayGroup();
        }
        return amount ? number : null;
    }

    private @Nullable Temporal timeOrNull(String text) {
        Temporal time;
        try {
            time = TimeCodec.read(text, conventions);
        } catch (BadValue e) {
            return null;
        }
        // 1:30 may be a score or a duration.
        boolean doubtful = time instanceof LocalTime && IsoTimes.parse(text) == null;
        return time == null || doubtful || DateSpellings.isZero(text) || isFinerThanMicros(time) ? null : time;
    }

    private Kind kind(Object value) {
        if (value instanceof Number number) {
            return numberKind(number);
        } else if (value instanceof Temporal time) {
            return timeKind(time);
        } else if (value instanceof String) {
            return Kind.TEXT;
        } else if (value instanceof Boolean) {
            return Kind.BOOLEAN;
        } else if (value instanceof byte[]) {
            return Kind.BINARY;
        }
        return value instanceof UUID ? Kind.UUID : Kind.JSON;
    }

    private Kind numberKind(Number number) {
        if (Numbers.isFinite(number)) {
            BigDecimal amount = Numbers.of(number);
            wholeDigits = Math.max(wholeDigits, amount.signum() == 0 ? 0 : (int) Numbers.wholeDigits(amount));
            scale = Math.max(scale, amount.scale());
            beyondDouble |= number instanceof Long && amount.precision() > DOUBLE_DIGITS;
        } else {
            finite = false;
        }
        if (number instanceof Long) {
            return Kind.INTEGER;
        } else if (number instanceof BigDecimal) {
            return Kind.DECIMAL;
        }
        return number instanceof Float ? Kind.FLOAT : Kind.DOUBLE;
    }

    private Kind timeKind(Temporal time) {
        finerThanMicros |= isFinerThanMicros(time);
        if (!TimeCodec.isWithinLimit(time)) {
            return Kind.TEXT;
        } else if (time instanceof OffsetDateTime instant) {
            return TimeCodec.isWithinLimit(instant.withOffsetSameInstant(ZoneOffset.UTC)) ? Kind.INSTANT : Kind.TEXT;
        } else if (time instanceof LocalDateTime) {
            return Kind.TIMESTAMP;
        }
        return time instanceof LocalDate ? Kind.DATE : Kind.TIME;
    }

    private static boolean isFinerThanMicros(Temporal time) {
        return !(time instanceof LocalDate) && time.get(ChronoField.NANO_OF_SECOND) % 1000 != 0;
    }

    private static boolean isDigits(String text) {
        return marks(text).isEmpty();
    }

    private static boolean isSpaced(String marks) {
        return Unicode.isSpace(marks.charAt(0));
    }

    /** The text without its digits. */
    private static String marks(String text) {
        StringBuilder marks = new StringBuilder();
        for (int i = 0; i < text.length(); i++) {
            if (!Unicode.isDigit(text.charAt(i))) {
                marks.append(text.charAt(i));
            }
        }
        return marks.toString();
    }
}
