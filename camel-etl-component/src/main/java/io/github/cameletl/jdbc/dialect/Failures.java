package io.github.cameletl.jdbc.dialect;

import io.github.cameletl.jdbc.dialect.Failure.Blame;
import java.sql.BatchUpdateException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the error that matters in a driver's chain, and words it alike for every database. */
final class Failures {

    private static final Pattern URL = Pattern.compile("jdbc:\\w+:.*");
    private static final Pattern CONNECTION_ID = Pattern.compile("\\(conn=-?\\d+\\) ");
    private static final Pattern LINE_BREAK = Pattern.compile("\\s*\\R\\s*");

    private Failures() {}

    /** The failure with its causes and next exceptions, nearest first. */
    static List<Throwable> chain(SQLException failure) {
        List<Throwable> chain = new ArrayList<>(List.of(failure));
        // A batch can chain an exception for each of its rows; the first few tell the story.
        for (int i = 0; i < chain.size() && i < 16; i++) {
            Throwable link = chain.get(i);
            Stream.of(link instanceof SQLException sql ? sql.getNextException() : null, link.getCause())
                    .filter(next -> next != null && !chain.contains(next))
                    .forEach(chain::add);
        }
        return chain;
    }

    /** The first error with a code of its own. A batch's wrapper is passed over, since it quotes the statement. */
    static SQLException origin(SQLException failure) {
        for (Throwable link : chain(failure)) {
            if (link instanceof SQLException sql
                    && !(sql instanceof BatchUpdateException)
                    && (sql.getSQLState() != null || sql.getErrorCode() != 0)) {
                return sql;
            }
        }
        return failure;
    }

    static String state(SQLException failure) {
        return Objects.requireNonNullElse(failure.getSQLState(), "");
    }

    static String message(SQLException failure) {
        return Objects.requireNonNullElse(
                failure.getMessage(), failure.getClass().getSimpleName());
    }

    /** The first group of the pattern's first match, if any. */
    static @Nullable String find(Pattern pattern, @Nullable String text) {
        Matcher match = pattern.matcher(text == null ? "" : text);
        return match.find() ? match.group(1) : null;
    }

    /** In the database's own words, less a URL, which may hold a password. */
    static Failure of(Blame blame, @Nullable String column, String message) {
        String line = LINE_BREAK.matcher(message.strip()).replaceAll(" ");
        line = CONNECTION_ID.matcher(line).replaceAll("");
        return new Failure(blame, column, URL.matcher(line).replaceAll("(URL hidden)"));
    }

    static Failure duplicate(@Nullable String column, @Nullable String name) {
        return broken(column, "duplicates an existing value", "unique constraint", name);
    }

    static Failure noParent(@Nullable String column, @Nullable String name) {
        return broken(column, "refers to a record that does not exist", "foreign key", name);
    }

    static Failure hasChildren(@Nullable String name) {
        return broken(null, "is still referred to by other records", "foreign key", name);
    }

    static Failure check(@Nullable String name) {
        return broken(null, "fails a check", "check constraint", name);
    }

    static Failure missing(@Nullable String column) {
        return broken(column, "needs a value", "not-null constraint", null);
    }

    private static Failure broken(@Nullable String column, String what, String constraint, @Nullable String name) {
        return of(Blame.ROW, column, what + " (" + constraint + (name == null ? "" : " \"" + name + "\"") + ")");
    }
}
