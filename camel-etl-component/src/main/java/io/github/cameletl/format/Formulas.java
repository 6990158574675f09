package io.github.cameletl.format;

import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Keeps a spreadsheet from running text as a formula, by an apostrophe before it. */
final class Formulas {

    private static final Pattern NEGATIVE_NUMBER = Pattern.compile("-[\\d.,]++(?:[eE][-+]?\\d++)?");

    private Formulas() {}

    static String escape(String text) {
        return isFormula(text) ? "'" + text : text;
    }

    /** Escapes in a way that {@link #unmark} undoes exactly, and treats the {@code reserved} words alike. */
    static String mark(String text, Predicate<String> reserved) {
        return needsMark(text, reserved) ? "'" + text : text;
    }

    /** An apostrophe that someone has typed before ordinary text stays. */
    static String unmark(String text, Predicate<String> reserved) {
        return text.startsWith("'") && needsMark(text.substring(1), reserved) ? text.substring(1) : text;
    }

    private static boolean needsMark(String text, Predicate<String> reserved) {
        return text.startsWith("'") || reserved.test(text) || isFormula(text);
    }

    private static boolean isFormula(String text) {
        String visible = text.stripLeading();
        return text.startsWith("\t")
                || text.startsWith("\r")
                || (!visible.isEmpty()
                        && "=+-@".indexOf(visible.charAt(0)) >= 0
                        && !NEGATIVE_NUMBER.matcher(visible).matches());
    }
}
