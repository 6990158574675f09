package io.github.cameletl.value;

import java.time.DayOfWeek;
import java.time.Month;
import java.time.format.TextStyle;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The names of months and weekdays, in English and at most one more language, whatever their case. */
final class CalendarNames {

    static final CalendarNames ENGLISH = new CalendarNames();

    private final Map<String, Month> months = new HashMap<>();
    private final Map<String, DayOfWeek> weekdays = new HashMap<>();

    /** English needs none of the JDK's locale data, which is slow to load. */
    private CalendarNames() {
        for (Month month : Month.values()) {
            months.put(month.name(), month);
            months.put(month.name().substring(0, 3), month);
        }
        months.put("SEPT", Month.SEPTEMBER);
        for (DayOfWeek day : DayOfWeek.values()) {
            weekdays.put(day.name(), day);
            weekdays.put(day.name().substring(0, 3), day);
        }
    }

    CalendarNames(Locale locale) {
        this();
        for (TextStyle style : List.of(TextStyle.SHORT, TextStyle.FULL)) {
            for (Month month : Month.values()) {
                months.put(key(month.getDisplayName(style, locale)), month);
                months.put(key(month.getDisplayName(style.asStandalone(), locale)), month);
            }
            for (DayOfWeek day : DayOfWeek.values()) {
                weekdays.put(key(day.getDisplayName(style, locale)), day);
            }
        }
    }

    @Nullable
    Month month(String name) {
        return months.get(key(name));
    }

    @Nullable
    DayOfWeek weekday(String name) {
        return weekdays.get(key(name));
    }

    /** Turkish has a dotted capital I, which no locale-neutral change of case relates to i. */
    private static String key(String name) {
        return name.toUpperCase(Locale.ROOT).replace('\u0130', 'I').replace(".", "");
    }
}
