package io.github.cameletl.value;

import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.Month;
import java.time.temporal.Temporal;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads dates as people type them, and refuses those that could be read in two ways. */
final class DateSpellings {

    private static final int MAX_LENGTH = 100;
    private static final String NAME = "[\\p{L}\\p{M}]+";
    private static final String DAY = "(?<day>\\d\\d?)(?:st|nd|rd|th)?";
    private static final String YEAR = "(?<year>\\d{4}|\\d\\d)(?![\\d:])";

    private static final Pattern ZERO =
            Pattern.compile("(?:0000[-/.]?00[-/.]?00|00[-/.]00[-/.]0000)(?:[ T]?[0:.]+Z?)?");
    private static final Pattern SPACE = Pattern.compile("\\h+");
    private static final Pattern WEEKDAY = Pattern.compile("(" + NAME + ")\\.?,? ");
    private static final Pattern COMPACT =
            Pattern.compile("(?<year>[1-9]\\d{3})(?<month>\\d\\d)(?<day>\\d\\d)(?=\\d{6}(?!\\d)|\\D|$)");
    private static final Pattern YEAR_LAST = Pattern.compile("(\\d\\d?)([-/]|\\. ?)(\\d\\d?)\\2" + YEAR);

    /** The forms that leave no doubt which part is the month. */
    private static final List<Pattern> CLEAR = List.of(
            form("(?<year>\\d{4})(?<by>[-/]|\\. ?)(?<month>\\d\\d?|" + NAME + ")\\k<by>(?<day>\\d\\d?)(?!\\d)"),
            COMPACT,
            form(DAY + "(?:[-/ ]|\\. ?| de | of )?(?<month>" + NAME + ")\\.?(?:[-/ ]|, ?| de )?" + YEAR),
            form("(?<month>" + NAME + ")\\.?[-/ ]" + DAY + "(?:[-/ ]|, ?)" + YEAR),
            form("(?<year>\\d{4})\u5E74(?<month>\\d\\d?)\u6708(?<day>\\d\\d?)\u65E5"));

    private final String text;
    private final @Nullable Region region;
    private final CalendarNames names;

    private DateSpellings(String text, @Nullable Region region) {
        this.text = text;
        this.region = region;
        this.names = region == null ? CalendarNames.ENGLISH : region.names();
    }

    /** MySQL's and SAP's way to say that there is no date. */
    static boolean isZero(String text) {
        return text.startsWith("00") && ZERO.matcher(text).matches();
    }

    /** A date, a time or both, from text that is not plain ISO; null if it is none of these. */
    static @Nullable Temporal parse(String text, Conventions conventions) {
        if (text.length() > MAX_LENGTH) {
            return null;
        }
        try {
            DatePattern pattern = conventions.pattern();
            if (pattern != null) {
                return pattern.parse(text);
            }
            String spaced = SPACE.matcher(text).replaceAll(" ");
            DateSpellings spellings = new DateSpellings(text, conventions.region());
            Temporal time = spellings.dateAndTime(spaced);
            time = time == null ? spellings.withWeekday(spaced) : time;
            return time == null ? ClockSpellings.alone(spaced) : time;
        } catch (DateTimeException e) {
            throw new BadValue(text, "is not a date or time that exists; correct it, or set dateFormat");
        }
    }

    private @Nullable Temporal withWeekday(String spaced) {
        Matcher name = WEEKDAY.matcher(spaced);
        DayOfWeek weekday = name.lookingAt() ? names.weekday(name.group(1)) : null;
        Temporal time = weekday == null ? null : dateAndTime(spaced.substring(name.end()));
        if (time != null && DayOfWeek.from(time) != weekday) {
            throw new BadValue(text, "names the wrong day of the week; correct it");
        }
        return time;
    }

    private @Nullable Temporal dateAndTime(String spaced) {
        Matcher parts = YEAR_LAST.matcher(spaced);
        if (parts.lookingAt()) {
            LocalDate date = ordered(year(parts), Integer.parseInt(parts.group(1)), Integer.parseInt(parts.group(3)));
            return ClockSpellings.after(date, spaced.substring(parts.end()));
        }
        for (Pattern form : CLEAR) {
            Month month = parts.usePattern(form).lookingAt() ? month(parts.group("month")) : null;
            if (month != null) {
                LocalDate date = LocalDate.of(year(parts), month, Integer.parseInt(parts.group("day")));
                return ClockSpellings.after(date, spaced.substring(parts.end()));
            }
        }
        return null;
    }

    private LocalDate ordered(int year, int first, int second) {
        if (region != null && region.order() != Region.Order.UNSETTLED) {
            boolean dayFirst = region.order() == Region.Order.DAY_FIRST;
            int month = dayFirst ? second : first;
            if (month > 12) {
                throw new BadValue(
                        text,
                        "is not a date in locale " + region.tag() + ", which puts the " + (dayFirst ? "day" : "month")
                                + " first; correct it, change locale on the origin, or set dateFormat");
            }
            return LocalDate.of(year, month, dayFirst ? first : second);
        }
        // Where only one order can be right, the smaller number is the month.
        LocalDate date = LocalDate.of(year, Math.min(first, second), Math.max(first, second));
        if (first != second && date.getDayOfMonth() <= 12) {
            throw new BadValue(
                    text,
                    "is ambiguous: the day or the month may come first; set locale on the origin, such as en-GB"
                            + " for the day or en-US for the month, or set dateFormat");
        }
        return date;
    }

    private int year(Matcher parts) {
        String year = parts.group("year");
        if (year.length() == 2) {
            throw new BadValue(
                    text,
                    "is ambiguous: its year has two digits; set dateFormat, such as dd/MM/yy, where yy stands for"
                            + " 2000 to 2099");
        }
        return Integer.parseInt(year);
    }

    private @Nullable Month month(String month) {
        return Unicode.isDigit(month.charAt(0)) ? Month.of(Integer.parseInt(month)) : names.month(month);
    }

    private static Pattern form(String regex) {
        return Pattern.compile(regex, Pattern.CASE_INSENSITIVE);
    }
}
