package io.github.cameletl.jdbc.dialect;

import io.github.cameletl.jdbc.dialect.Failure.Blame;
import java.sql.SQLException;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Classifies by result code, since SQLite has no SQL states. */
final class SqliteErrors {

    private static final int BUSY = 5;
    private static final int LOCKED = 6;
    private static final int TOO_BIG = 18;
    private static final int CONSTRAINT = 19;
    private static final int MISMATCH = 20;

    /** The driver puts the code's name and a stock phrase before SQLite's message. */
    private static final Pattern MESSAGE = Pattern.compile("(?s)^\\[SQLITE_\\w+] [^(]*\\((.*)\\)$");

    private static final Pattern VIOLATION = Pattern.compile("(?s)(UNIQUE|NOT NULL|CHECK) constraint failed: (.*)");
    private static final Pattern INDEX = Pattern.compile("^index '(.*)'$");
    private static final Pattern TABLE_PREFIX = Pattern.compile("(^|, )[^.]*\\.");

    private SqliteErrors() {}

    static Failure classify(SQLException failure) {
        SQLException origin = Failures.origin(failure);
        String whole = Failures.message(origin);
        String message = Objects.requireNonNullElse(Failures.find(MESSAGE, whole), whole);
        return switch (origin.getErrorCode() & 0xff) {
            case CONSTRAINT -> violation(message);
            case TOO_BIG, MISMATCH -> Failures.of(Blame.ROW, null, message);
            case BUSY, LOCKED -> Failures.of(Blame.TRANSIENT, null, message);
            default -> Failures.of(closed(message) ? Blame.TRANSIENT : Blame.FATAL, null, message);
        };
    }

    private static boolean closed(String message) {
        return message.equals("database connection closed") || message.equals("The database has been closed");
    }

    private static Failure violation(String message) {
        if (message.equals("FOREIGN KEY constraint failed")) {
            // SQLite tells neither the key nor which end of it broke.
            return new Failure(
                    Blame.ROW, null, "refers to a record that does not exist, or is still referred to (foreign key)");
        }
        Matcher violation = VIOLATION.matcher(message);
        if (!violation.matches()) {
            return Failures.of(Blame.ROW, null, message);
        }
        String subject = violation.group(2);
        String index = Failures.find(INDEX, subject);
        String columns = TABLE_PREFIX.matcher(subject).replaceAll("$1");
        return switch (violation.group(1)) {
            case "UNIQUE" -> Failures.duplicate(index == null ? columns : null, index);
            case "NOT NULL" -> Failures.missing(columns);
            default -> Failures.check(subject);
        };
    }
}
