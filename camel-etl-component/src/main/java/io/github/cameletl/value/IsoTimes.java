package io.github.cameletl.value;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Month;
import java.time.OffsetDateTime;
import java.time.Year;
import java.time.ZoneOffset;
import java.time.temporal.Temporal;
import org.jspecify.annotations.Nullable;

/** ISO 8601 dates and times, read and written by hand: {@code DateTimeFormatter} takes ten times as long. */
final class IsoTimes {

    static final int NANO_DIGITS = 9;

    private static final int DATE_LENGTH = 10;
    private static final int[] POWERS_OF_TEN = {
        1, 10, 100, 1_000, 10_000, 100_000, 1_000_000, 10_000_000, 100_000_000, 1_000_000_000
    };

    private IsoTimes() {}

    /** The nanoseconds in the last of so many decimal places of a second. */
    static int nanosInPlace(int places) {
        return POWERS_OF_TEN[NANO_DIGITS - places];
    }

    /** Reads {@code yyyy-MM-dd}, {@code HH:mm:ss[.fraction]}, or both and an optional offset; else gives null. */
    static @Nullable Temporal parse(String text) {
        int length = text.length();
        if (has(text, 2, ':')) {
            return time(text, 0, length);
        }
        LocalDate date = date(text);
        if (date == null || length == DATE_LENGTH) {
            return date;
        }
        if (!has(text, DATE_LENGTH, ' ') && !has(text, DATE_LENGTH, 'T')) {
            return null;
        }
        int end = Math.min(length, DATE_LENGTH + 9);
        while (end < length && (Unicode.isDigit(text.charAt(end)) || text.charAt(end) == '.')) {
            end++;
        }
        LocalTime time = time(text, DATE_LENGTH + 1, end);
        if (time == null) {
            return null;
        } else if (end == length) {
            return LocalDateTime.of(date, time);
        }
        ZoneOffset offset = offset(text, end);
        return offset == null ? null : OffsetDateTime.of(date, time, offset);
    }

    /** Joins the parts that are there, with a T if there is an offset and otherwise a space, as SQL has it. */
    static String text(@Nullable LocalDate date, @Nullable LocalTime time, @Nullable ZoneOffset offset) {
        StringBuilder text = new StringBuilder(35);
        if (date != null) {
            append(text, date);
            if (time != null) {
                text.append(offset == null ? ' ' : 'T');
            }
        }
        if (time != null) {
            append(text, time);
        }
        return (offset == null ? text : text.append(offset.getId())).toString();
    }

    private static void append(StringBuilder text, LocalDate date) {
        int year = date.getYear();
        if (year < 0 || year > 9999) {
            text.append(date);
            return;
        }
        pair(text, year / 100);
        pair(text, year % 100).append('-');
        pair(text, date.getMonthValue()).append('-');
        pair(text, date.getDayOfMonth());
    }

    private static void append(StringBuilder text, LocalTime time) {
        pair(text, time.getHour()).append(':');
        pair(text, time.getMinute()).append(':');
        pair(text, time.getSecond());
        int nanos = time.getNano();
        if (nanos != 0) {
            text.append('.');
            for (; nanos != 0; nanos = nanos % 100_000_000 * 10) {
                text.append((char) ('0' + nanos / 100_000_000));
            }
        }
    }

    private static StringBuilder pair(StringBuilder text, int number) {
        return text.append((char) ('0' + number / 10)).append((char) ('0' + number % 10));
    }

    private static @Nullable LocalDate date(String text) {
        if (text.length() < DATE_LENGTH || text.charAt(4) != '-' || text.charAt(7) != '-') {
            return null;
        }
        int year = digits(text, 0, 4);
        int month = digits(text, 5, 7);
        int day = digits(text, 8, 10);
        boolean valid = year >= 0
                && month >= 1
                && month <= 12
                && day >= 1
                && (day <= 28 || day <= Month.of(month).length(Year.isLeap(year)));
        return valid ? LocalDate.of(year, month, day) : null;
    }

    private static @Nullable LocalTime time(String text, int from, int to) {
        if (to - from < 8 || text.charAt(from + 2) != ':' || text.charAt(from + 5) != ':') {
            return null;
        }
        int hour = digits(text, from, from + 2);
        int minute = digits(text, from + 3, from + 5);
        int second = digits(text, from + 6, from + 8);
        int nanos = to == from + 8 ? 0 : fraction(text, from + 8, to);
        boolean valid = (hour | minute | second | nanos) >= 0 && hour < 24 && minute < 60 && second < 60;
        return valid ? LocalTime.of(hour, minute, second, nanos) : null;
    }

    /** Negative if there is no fraction here. */
    private static int fraction(String text, int point, int to) {
        int places = to - point - 1;
        if (text.charAt(point) != '.' || places < 1 || places > NANO_DIGITS) {
            return -1;
        }
        return digits(text, point + 1, to) * nanosInPlace(places);
    }

    /** Reads Z, +02 or +02:00 to the end of the text. */
    private static @Nullable ZoneOffset offset(String text, int at) {
        int length = text.length() - at;
        char sign = text.charAt(at);
        if (length == 1 && sign == 'Z') {
            return ZoneOffset.UTC;
        } else if ((sign != '+' && sign != '-') || !(length == 3 || (length == 6 && has(text, at + 3, ':')))) {
            return null;
        }
        int hours = digits(text, at + 1, at + 3);
        int minutes = length == 3 ? 0 : digits(text, at + 4, at + 6);
        if ((hours | minutes) < 0 || hours >= 18 || minutes >= 60) {
            return null;
        }
        return ZoneOffset.ofTotalSeconds((hours * 60 + minutes) * (sign == '-' ? -60 : 60));
    }

    private static boolean has(String text, int at, char c) {
        return at < text.length() && text.charAt(at) == c;
    }

    /** -1 if there is anything but digits here. */
    private static int digits(String text, int from, int to) {
        int number = 0;
        for (int i = from; i < to; i++) {
            char c = text.charAt(i);
            if (!Unicode.isDigit(c)) {
                return -1;
            }
            number = number * 10 + (c - '0');
        }
        return number;
    }
}
