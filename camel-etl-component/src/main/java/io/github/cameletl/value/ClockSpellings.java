package io.github.cameletl.value;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.Temporal;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads times of day and offsets as people type them. A time that no clock shows is a {@link DateTimeException}. */
final class ClockSpellings {

    private static final String CLOCK = "(?<hour>\\d\\d?)"
            + "(?:(?<colon>:?)(?<minute>\\d\\d)(?:\\k<colon>(?<second>\\d\\d)(?:[.,](?<fraction>\\d{1,9})0*)?)?)?"
            + "(?:\\h?(?<half>[ap])\\.?\\h?m\\.?)?";

    // Abbreviations other than UTC and GMT are left out: CST and IST each name several zones.
    private static final String OFFSET = "(?:\\h?(?<utc>Z|UTC|GMT))?"
            + "(?:\\h?(?<sign>[-+\u2212])(?<hours>\\d\\d?)(?::?(?<minutes>\\d\\d)(?::(?<seconds>\\d\\d))?)?)?";

    private static final Pattern ALONE = Pattern.compile(CLOCK, Pattern.CASE_INSENSITIVE);
    private static final Pattern AFTER_DATE = Pattern.compile(
            "(?:T|,?\\h(?:at\\h)?|(?=\\d{6}))" + CLOCK + OFFSET + "(?<region>\\[[\\w/+-]+])?",
            Pattern.CASE_INSENSITIVE);

    private ClockSpellings() {}

    /** A time with no date, or null. Bare digits are more likely a number than a time. */
    static @Nullable LocalTime alone(String text) {
        Matcher parts = ALONE.matcher(text);
        return parts.matches() && (text.contains(":") || parts.group("half") != null) ? clock(parts) : null;
    }

    /** A date with the time that the rest of its text gives, if any; null if the rest is something else. */
    static @Nullable Temporal after(LocalDate date, String rest) {
        if (rest.isEmpty()) {
            return date;
        }
        Matcher parts = AFTER_DATE.matcher(rest);
        LocalTime time = parts.matches() ? clock(parts) : null;
        if (time == null) {
            return null;
        } else if (parts.group("sign") != null) {
            int sign = parts.group("sign").equals("+") ? 1 : -1;
            ZoneOffset offset = ZoneOffset.ofHoursMinutesSeconds(
                    sign * number(parts, "hours"), sign * number(parts, "minutes"), sign * number(parts, "seconds"));
            return OffsetDateTime.of(date, time, offset);
        } else if (parts.group("utc") != null) {
            return OffsetDateTime.of(date, time, ZoneOffset.UTC);
        }
        return parts.group("region") == null ? date.atTime(time) : null;
    }

    private static @Nullable LocalTime clock(Matcher parts) {
        int hour = number(parts, "hour");
        String half = parts.group("half");
        if (half != null) {
            boolean afternoon = half.equalsIgnoreCase("p");
            if (hour > 12 || (hour == 0 && afternoon)) {
                throw new DateTimeException("Not an hour of the twelve-hour clock");
            }
            hour = hour % 12 + (afternoon ? 12 : 0);
        } else if (parts.group("minute") == null
                || (parts.group("colon").isEmpty() && parts.group("hour").length() == 1)) {
            return null;
        }
        String fraction = parts.group("fraction");
        int nanos = fraction == null ? 0 : Integer.parseInt(fraction) * IsoTimes.nanosInPlace(fraction.length());
        return LocalTime.of(hour, number(parts, "minute"), number(parts, "second"), nanos);
    }

    private static int number(Matcher parts, String name) {
        String digits = parts.group(name);
        return digits == null ? 0 : Integer.parseInt(digits);
    }
}
