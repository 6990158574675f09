package io.github.cameletl.script.text;

import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A compiled .NET date pattern. Java's own pattern letters differ too much for a translation. */
final class DotNetPattern {

    private static final List<String> DAYS =
            List.of("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday");
    private static final List<String> MONTHS =
            List.of("January February March April May June July August September October November December".split(" "));
    private static final String SPECIFIERS = "dfFghHmMstyz";
    private static final int FRACTION_DIGITS = 7;

    private final List<Piece> pieces;
    private final boolean inUtc;
    private final boolean needsZone;

    private DotNetPattern(String pattern) {
        pieces = parse(pattern.length() <= 1 ? expand(pattern) : pattern);
        inUtc = pattern.length() == 1 && "rRuU".contains(pattern);
        needsZone = pattern.equals("U") || pieces.stream().anyMatch(Offset.class::isInstance);
    }

    /** Empty for a pattern that .NET refuses. */
    static Optional<DotNetPattern> compile(String pattern) {
        try {
            return Optional.of(new DotNetPattern(pattern));
        } catch (IllegalArgumentException invalid) {
            return Optional.empty();
        }
    }

    /**
     * The empty text if the pattern asks a time of day for its date.
     *
     * @param zone stands in for the machine's zone, which .NET gives to a time that has none
     */
    String format(Temporal moment, ZoneId zone) {
        Temporal shown = needsZone && moment instanceof LocalDateTime local
                ? local.atZone(zone).withLaterOffsetAtOverlap().toOffsetDateTime()
                : moment;
        if (inUtc && shown instanceof OffsetDateTime zoned) {
            shown = zoned.withOffsetSameInstant(ZoneOffset.UTC);
        }
        StringBuilder out = new StringBuilder(32);
        try {
            for (Piece piece : pieces) {
                piece.write(shown, out);
            }
        } catch (DateTimeException noSuchField) {
            return "";
        }
        return out.toString();
    }

    private static String expand(String standard) {
        return switch (standard) {
            case "d" -> "M/d/yyyy";
            case "D" -> "dddd, MMMM d, yyyy";
            case "t" -> "h:mm tt";
            case "T" -> "h:mm:ss tt";
            case "f" -> expand("D") + " " + expand("t");
            case "F", "U" -> expand("D") + " " + expand("T");
            case "g" -> expand("d") + " " + expand("t");
            case "G", "" -> expand("d") + " " + expand("T");
            case "m", "M" -> "MMMM d";
            case "y", "Y" -> "MMMM yyyy";
            case "o", "O" -> "yyyy-MM-ddTHH:mm:ss.fffffffK";
            case "r", "R" -> "ddd, dd MMM yyyy HH:mm:ss 'GMT'";
            case "s" -> "yyyy-MM-ddTHH:mm:ss";
            case "u" -> "yyyy-MM-dd HH:mm:ssZ";
            default -> throw new IllegalArgumentException("not a standard pattern");
        };
    }

    private static List<Piece> parse(String pattern) {
        List<Piece> pieces = new ArrayList<>();
        int at = 0;
        while (at < pattern.length()) {
            char letter = pattern.charAt(at++);
            switch (letter) {
                case '\\' -> pieces.add(literal(required(pattern, at++)));
                case '%' -> pieces.addAll(parse(String.valueOf(required(pattern, at++))));
                case '\'', '"' -> {
                    for (char c = required(pattern, at++); c != letter; c = required(pattern, at++)) {
                        pieces.add(literal(c == '\\' ? required(pattern, at++) : c));
                    }
                }
                default -> {
                    int count = 1;
                    while (SPECIFIERS.indexOf(letter) >= 0 && at < pattern.length() && pattern.charAt(at) == letter) {
                        at++;
                        count++;
                    }
                    pieces.add(specifier(letter, count));
                }
            }
        }
        return pieces;
    }

    private static char required(String pattern, int at) {
        if (at >= pattern.length()) {
            throw new IllegalArgumentException("the pattern ends too soon");
        }
        return pattern.charAt(at);
    }

    private static Piece specifier(char letter, int count) {
        int width = Math.min(count, 2);
        return switch (letter) {
            case 'd' ->
                count <= 2 ? number(ChronoField.DAY_OF_MONTH, width) : name(ChronoField.DAY_OF_WEEK, DAYS, count);
            case 'M' ->
                count <= 2 ? number(ChronoField.MONTH_OF_YEAR, width) : name(ChronoField.MONTH_OF_YEAR, MONTHS, count);
            case 'y' ->
                count <= 2
                        ? (moment, out) -> pad(moment.get(ChronoField.YEAR) % 100, width, out)
                        : number(ChronoField.YEAR, count);
            case 'h' -> number(ChronoField.CLOCK_HOUR_OF_AMPM, width);
            case 'H' -> number(ChronoField.HOUR_OF_DAY, width);
            case 'm' -> number(ChronoField.MINUTE_OF_HOUR, width);
            case 's' -> number(ChronoField.SECOND_OF_MINUTE, width);
            case 'f', 'F' -> fraction(count, letter == 'F');
            case 't' -> (moment, out) -> out.append(moment.get(ChronoField.AMPM_OF_DAY) == 0 ? "AM" : "PM", 0, width);
            case 'g' -> (moment, out) -> out.append("A.D.");
            case 'z' -> new Offset(count);
            case 'K' -> (moment, out) -> out.append(moment instanceof OffsetDateTime zoned ? zoned.getOffset() : "");
            default -> literal(letter);
        };
    }

    private static Piece literal(char c) {
        return (moment, out) -> out.append(c);
    }

    private static Piece number(ChronoField field, int width) {
        return (moment, out) -> pad(moment.get(field), width, out);
    }

    private static Piece name(ChronoField field, List<String> names, int count) {
        return (moment, out) -> {
            String name = names.get(moment.get(field) - 1);
            out.append(name, 0, count == 3 ? 3 : name.length());
        };
    }

    private static Piece fraction(int digits, boolean trimmed) {
        if (digits > FRACTION_DIGITS) {
            throw new IllegalArgumentException("finer than a tick");
        }
        int unit = (int) Math.pow(10, 9 - digits);
        return (moment, out) -> {
            int value = moment.get(ChronoField.NANO_OF_SECOND) / unit;
            int width = digits;
            while (trimmed && width > 0 && value % 10 == 0) {
                value /= 10;
                width--;
            }
            if (width > 0) {
                pad(value, width, out);
            } else if (!out.isEmpty() && out.charAt(out.length() - 1) == '.') {
                out.setLength(out.length() - 1);
            }
        };
    }

    private static void pad(int value, int width, StringBuilder out) {
        int start = out.length();
        out.append(value);
        while (out.length() - start < width) {
            out.insert(start, '0');
        }
    }

    private record Offset(int count) implements Piece {
        @Override
        public void write(Temporal moment, StringBuilder out) {
            int minutes = moment.get(ChronoField.OFFSET_SECONDS) / 60;
            pad(Math.abs(minutes) / 60, Math.min(count, 2), out.append(minutes < 0 ? '-' : '+'));
            if (count > 2) {
                pad(Math.abs(minutes) % 60, 2, out.append(':'));
            }
        }
    }

    @FunctionalInterface
    private interface Piece {
        void write(Temporal moment, StringBuilder out);
    }
}
