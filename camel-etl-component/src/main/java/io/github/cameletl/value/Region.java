package io.github.cameletl.value;

import io.github.cameletl.job.InvalidJobException;
import java.text.DecimalFormatSymbols;
import java.time.chrono.IsoChronology;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.FormatStyle;
import java.util.Arrays;
import java.util.IllformedLocaleException;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** What the {@code locale} option settles, from the JDK's locale data. */
record Region(Locale locale, char decimalMark, String groupMarks, Order order, CalendarNames names) {

    // Every column asks, and the answer takes milliseconds. Only known locales get in, so it stays small.
    private static final Map<Locale, Region> KNOWN = new ConcurrentHashMap<>();

    /** What comes first in a date that ends with its year. */
    enum Order {
        DAY_FIRST,
        MONTH_FIRST,
        UNSETTLED
    }

    static Region of(String tag) {
        try {
            Locale locale =
                    new Locale.Builder().setLanguageTag(tag.replace('_', '-')).build();
            return KNOWN.computeIfAbsent(locale.stripExtensions(), known -> load(known, tag));
        } catch (IllformedLocaleException e) {
            throw unknown(tag);
        }
    }

    String tag() {
        return locale.toLanguageTag();
    }

    private static Region load(Locale locale, String tag) {
        // The JDK would take a slip such as en-UK for American English.
        if (locale.getLanguage().isEmpty()
                || !Arrays.asList(Locale.getAvailableLocales()).contains(locale)) {
            throw unknown(tag);
        }
        DecimalFormatSymbols symbols = DecimalFormatSymbols.getInstance(new Locale.Builder()
                .setLocale(locale)
                .setUnicodeLocaleKeyword("nu", "latn")
                .build());
        String groupMarks = "" + symbols.getGroupingSeparator() + symbols.getMonetaryGroupingSeparator();
        return new Region(
                locale,
                symbols.getDecimalSeparator(),
                groupMarks.replace("'", "\u2019").replace("\u2019", "'\u2019"),
                order(locale),
                new CalendarNames(locale));
    }

    private static Order order(Locale locale) {
        String pattern = DateTimeFormatterBuilder.getLocalizedDateTimePattern(
                FormatStyle.SHORT, null, IsoChronology.INSTANCE, locale);
        int day = pattern.indexOf('d');
        // Half the English-speaking world puts the day first, and a year-first locale says nothing of other dates.
        if (locale.equals(Locale.ENGLISH) || pattern.indexOf('y') < day) {
            return Order.UNSETTLED;
        }
        return day < pattern.indexOf('M') ? Order.DAY_FIRST : Order.MONTH_FIRST;
    }

    private static InvalidJobException unknown(String tag) {
        return new InvalidJobException(
                "locale \"" + tag + "\" is not known; use a language tag such as en-US, en-GB or de-DE");
    }
}
