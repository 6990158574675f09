package io.github.cameletl.format;

import io.github.cameletl.value.Values;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * What a cell's number format says about its number.
 *
 * @param digits the width to which a code such as a postcode is padded with zeros
 */
record CellStyle(Shows shows, int digits, boolean from1904) {

    static final CellStyle GENERAL = new CellStyle(Shows.NUMBER, 0, false);

    /** Marks the first cell of a written row of nulls, which tells it from an empty row. */
    static final String NULL_ROW = "General;-General;0;@";

    /** The significant digits that Excel keeps. */
    static final int PRECISION = 15;

    static final LocalDate EPOCH = LocalDate.of(1899, 12, 30);
    static final long DAY = 86_400_000;

    /** Excel counts a 29 February 1900, so earlier days are one off. */
    static final int LEAP_DAY = 60;

    private static final int LAST_DAY = 2_958_465;
    private static final Pattern LITERALS =
            Pattern.compile("\"[^\"]*\"|[\\\\_*].|\\[(?![hms]+])[^]]*]|general|am/pm|a/p");

    enum Shows {
        NUMBER,
        CODE,
        DATE,
        TIMESTAMP,
        TIME,
        DURATION,
        NULL_ROW
    }

    static CellStyle builtIn(String id, boolean from1904) {
        Shows shows = switch (id) {
            case "22" -> Shows.TIMESTAMP;
            case "46" -> Shows.DURATION;
            default ->
                id.matches("1[89]|2[01]|3[23]|4[57]|7[568]|80")
                        ? Shows.TIME
                        : id.matches("1[4-7]|2[7-9]|3[014-6]|5[0-8]|7[1-47]|81") ? Shows.DATE : Shows.NUMBER;
        };
        return new CellStyle(shows, 0, from1904);
    }

    static CellStyle of(String code, boolean from1904) {
        String letters = LITERALS.matcher(code.toLowerCase(Locale.ROOT)).replaceAll("");
        boolean time = letters.contains("h") || letters.contains("s");
        boolean date = letters.contains("d") || letters.contains("y") || (!time && letters.contains("m"));
        Shows shows = date ? (time ? Shows.TIMESTAMP : Shows.DATE) : time ? Shows.TIME : Shows.NUMBER;
        if (code.equals(NULL_ROW) || code.matches("00+")) {
            shows = code.equals(NULL_ROW) ? Shows.NULL_ROW : Shows.CODE;
        }
        return new CellStyle(letters.contains("[") ? Shows.DURATION : shows, code.length(), from1904);
    }

    /** @throws NumberFormatException if {@code text} is not a number */
    Object value(String text) {
        if (shows == Shows.NUMBER || shows == Shows.NULL_ROW) {
            return number(text);
        } else if (shows == Shows.CODE) {
            return text.matches("\\d+") && text.length() < digits
                    ? "0".repeat(digits - text.length()) + text
                    : number(text);
        }
        double days = Double.parseDouble(text);
        return days >= 0 && days < LAST_DAY + 1 ? time(Math.round(days * DAY)) : number(text);
    }

    /** As Excel shows it: the digits of a fraction after the fifteenth are the noise of a binary double. */
    private static Object number(String text) {
        if (text.length() > 400) {
            throw new NumberFormatException();
        }
        BigDecimal number = new BigDecimal(text);
        boolean exponent = text.indexOf('E') >= 0 || text.indexOf('e') >= 0;
        int whole = number.precision() - number.scale();
        if (number.precision() > PRECISION && (exponent || whole < PRECISION)) {
            number = number.round(new MathContext(PRECISION)).stripTrailingZeros();
        }
        if (number.scale() <= 0 && whole < 19) {
            return number.longValue();
        }
        return number;
    }

    private Object time(long millis) {
        long days = millis / DAY;
        LocalTime time = LocalTime.ofNanoOfDay(millis % DAY * 1_000_000);
        if (shows == Shows.DURATION) {
            return String.format(Locale.ROOT, "%02d", days * 24 + time.getHour())
                    + Values.text(time).substring(2);
        } else if (days == 0 && (shows == Shows.TIME || !from1904)) {
            return time;
        } else if (days == LEAP_DAY && !from1904) {
            return "1900-02-29";
        }
        LocalDate date =
                from1904 ? LocalDate.of(1904, 1, 1).plusDays(days) : EPOCH.plusDays(days < LEAP_DAY ? days + 1 : days);
        // A time that the format hides is still there.
        return shows == Shows.DATE && time.equals(LocalTime.MIDNIGHT) ? date : date.atTime(time);
    }
}
