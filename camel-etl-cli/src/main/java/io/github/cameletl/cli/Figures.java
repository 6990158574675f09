package io.github.cameletl.cli;

import java.time.Duration;

/** Numbers for people, the same in every locale. Done by hand, as the JDK's formatters take long to load. */
final class Figures {
    private Figures() {}

    static String count(long number) {
        StringBuilder digits = new StringBuilder(Long.toString(number));
        for (int at = digits.length() - 3; at > 0; at -= 3) {
            digits.insert(at, ',');
        }
        return digits.toString();
    }

    static String seconds(Duration time) {
        long hundredths = (time.toMillis() + 5) / 10;
        return count(hundredths / 100) + "." + twoDigits(hundredths % 100) + " s";
    }

    static String clock(long seconds) {
        long minutes = seconds / 60;
        return (minutes < 60 ? Long.toString(minutes) : minutes / 60 + ":" + twoDigits(minutes % 60)) + ":"
                + twoDigits(seconds % 60);
    }

    private static String twoDigits(long number) {
        return (number < 10 ? "0" : "") + number;
    }
}
