package io.github.cameletl.benchmark;

import java.math.BigDecimal;

/** A family of column types. Databases and programs spell the same value differently; this tells them to be equal. */
enum Kind {
    TEXT,
    INTEGER,
    DECIMAL,
    BOOLEAN,
    DATE,
    TIMESTAMP;

    String canonical(String text) {
        return switch (this) {
            case TEXT, INTEGER, DATE -> text;
            case DECIMAL -> new BigDecimal(text).stripTrailingZeros().toPlainString();
            case BOOLEAN ->
                switch (text) {
                    case "true", "t" -> "1";
                    case "false", "f" -> "0";
                    default -> text;
                };
            case TIMESTAMP -> {
                String spaced = text.replace('T', ' ');
                // LocalDateTime leaves out zero seconds, and some drivers add a zero fraction.
                yield spaced.length() == 16
                        ? spaced + ":00"
                        : spaced.length() > 19 ? spaced.replaceFirst("\\.0+$", "") : spaced;
            }
        };
    }
}
