package io.github.cameletl.value;

import java.util.regex.Pattern;

/** SQLite stores text that looks like a number as that number, unless the column's type is one that it knows as text. */
final class NumericAffinity {

    private static final Pattern NUMBER =
            Pattern.compile("\\s*+[+-]?(?:\\d++\\.?\\d*+|\\.\\d++)(?:[eE][+-]?\\d++)?\\s*+");

    /** Numbers in their one plain spelling, short enough for an integer or a double to keep. */
    private static final Pattern KEPT = Pattern.compile("0|-?[1-9]\\d{0,17}|-?(?=.{3,16}$)(?:0|[1-9]\\d*)\\.\\d*[1-9]");

    private NumericAffinity() {}

    /** Refuses text that would not read back as it is. */
    static String unharmed(String text) {
        if (NUMBER.matcher(text).matches() && !KEPT.matcher(text).matches()) {
            throw new BadValue(text, "would be changed, as SQLite stores it as a number; declare the column as TEXT");
        }
        return text;
    }
}
