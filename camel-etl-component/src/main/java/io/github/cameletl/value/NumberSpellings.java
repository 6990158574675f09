package io.github.cameletl.value;

import java.math.BigDecimal;

/** Reads numbers as people type them: with groups, a decimal comma, an exponent or an accountant's sign. */
final class NumberSpellings {

    private static final char NONE = 0;

    private final String text;
    private final Conventions conventions;

    private NumberSpellings(String text, Conventions conventions) {
        this.text = text;
        this.conventions = conventions;
    }

    /** The amount that a text spells, which is neither empty nor surrounded by space. */
    static BigDecimal parse(String text, Conventions conventions) {
        return new NumberSpellings(text, conventions).signed(text.replace('\u2212', '-'));
    }

    private BigDecimal signed(String number) {
        int last = number.length() - 1;
        if (number.startsWith("(") && number.endsWith(")")) {
            return unsigned(number.substring(1, last)).negate();
        } else if (number.startsWith("-")) {
            return unsigned(number.substring(1)).negate();
        } else if (number.startsWith("+")) {
            return unsigned(number.substring(1));
        }
        return number.endsWith("-") ? unsigned(number.substring(0, last)).negate() : unsigned(number);
    }

    private BigDecimal unsigned(String number) {
        int e = Math.max(number.indexOf('e'), number.indexOf('E'));
        String mantissa = e < 0 ? number : number.substring(0, e);
        String exponent = e < 0 ? "" : number.substring(e);
        Region region = conventions.region();
        char mark = region == null ? decimalMark(mantissa, e >= 0) : region.decimalMark();
        int point = mark == NONE ? -1 : mantissa.indexOf(mark);
        String whole = ungrouped(point < 0 ? mantissa : mantissa.substring(0, point));
        String fraction = point < 0 ? "" : mantissa.substring(point + 1);
        boolean complete = !fraction.isEmpty() || (!whole.isEmpty() && (point < 0 || mark == '.'));
        if (!complete || digitsEnd(fraction, 0) < fraction.length() || (e >= 0 && !isExponent(exponent))) {
            throw notANumber();
        }
        return Numbers.exact(whole + (fraction.isEmpty() ? "" : ".") + fraction + exponent);
    }

    /** Without a locale, the last dot or comma is the decimal mark, unless it repeats and so divides groups. */
    private char decimalMark(String number, boolean scientific) {
        int at = Math.max(number.lastIndexOf('.'), number.lastIndexOf(','));
        if (at < 0 || number.indexOf(number.charAt(at)) < at) {
            return NONE;
        }
        char mark = number.charAt(at);
        boolean mayGroup = !scientific && (mark == ',' || conventions.dotMayGroup());
        if (mayGroup && startsGroups(number, at) && number.length() == at + 4 && digitsEnd(number, at + 1) == at + 4) {
            throw new BadValue(
                    text,
                    "is ambiguous: the " + (mark == ',' ? "comma" : "dot") + " may mark decimals or thousands;"
                            + " set locale on the origin, such as en-US for 1,234.5 or de-DE for 1.234,5");
        }
        return mark;
    }

    /** The digits of a whole number that is in groups of three, in the Indian groups of 12,34,567, or in none. */
    private String ungrouped(String whole) {
        int first = digitsEnd(whole, 0);
        if (first == whole.length()) {
            return whole;
        }
        char separator = whole.charAt(first);
        if (!startsGroups(whole, first) || !dividesGroups(separator)) {
            throw notANumber();
        }
        boolean indian = separator == ',' && first <= 2 && digitsEnd(whole, first + 1) == first + 3;
        for (int at = first; at < whole.length(); ) {
            int end = digitsEnd(whole, at + 1);
            int size = indian && end < whole.length() ? 2 : 3;
            if (whole.charAt(at) != separator || end - at - 1 != size) {
                throw notANumber();
            }
            at = end;
        }
        return whole.replace(String.valueOf(separator), "");
    }

    private boolean dividesGroups(char c) {
        Region region = conventions.region();
        return Character.getType(c) == Character.SPACE_SEPARATOR
                || (region == null ? ",.'\u2019" : region.groupMarks()).indexOf(c) >= 0;
    }

    private static boolean startsGroups(String number, int end) {
        return end >= 1 && end <= 3 && number.charAt(0) != '0' && digitsEnd(number, 0) == end;
    }

    private static boolean isExponent(String exponent) {
        int start = exponent.startsWith("+", 1) || exponent.startsWith("-", 1) ? 2 : 1;
        return start < exponent.length() && digitsEnd(exponent, start) == exponent.length();
    }

    private static int digitsEnd(String number, int from) {
        int end = from;
        while (end < number.length() && Unicode.isDigit(number.charAt(end))) {
            end++;
        }
        return end;
    }

    private BadValue notANumber() {
        Region region = conventions.region();
        if (region == null || text.chars().noneMatch(Character::isDigit)) {
            return BadValue.isNot(text, "a number");
        }
        return new BadValue(
                text, "is not a number in locale " + region.tag() + "; correct it or change locale on the origin");
    }
}
