package io.github.cameletl.jdbc.dialect;

import io.github.cameletl.jdbc.dialect.Failure.Blame;
import java.sql.SQLException;
import java.util.Set;
import java.util.regex.Pattern;

/** Classifies by the standard's SQL states, and by H2's where it has its own. */
final class StandardErrors {

    /** A lock timeout, a concurrent update, and a broken or closed connection or database. */
    private static final Set<String> H2_TRANSIENT = Set.of("HYT00", "90131", "90067", "90007", "90098", "90121");

    private static final Pattern STATEMENT = Pattern.compile("(?s); SQL statement:.*| \\[\\d+-\\d+]$");
    private static final Pattern COLUMN = Pattern.compile("for column \"([^\" ]+)");
    private static final Pattern CONSTRAINT = Pattern.compile("violation: \"([^:\"]+): ");
    private static final Pattern FOREIGN_COLUMNS = Pattern.compile("FOREIGN KEY\\((.+?)\\)");
    private static final Pattern INDEX = Pattern.compile("violation: \"(?:\\w+\\.)?(\\w+) ");
    private static final Pattern INDEX_COLUMNS = Pattern.compile(" ON [\\w.]+\\(([\\w, ]+)\\)");

    private StandardErrors() {}

    static Failure classify(SQLException failure) {
        SQLException origin = Failures.origin(failure);
        String state = Failures.state(origin);
        String message = STATEMENT.matcher(Failures.message(origin)).replaceFirst("");
        String constraint = Failures.find(CONSTRAINT, message);
        return switch (state) {
            case "23505" ->
                Failures.duplicate(
                        Failures.find(INDEX_COLUMNS, message.replace(" NULLS FIRST", "")),
                        Failures.find(INDEX, message));
            case "23502" -> Failures.missing(Failures.find(COLUMN, message));
            case "23506" -> Failures.noParent(Failures.find(FOREIGN_COLUMNS, message), constraint);
            case "23513", "23514" -> Failures.check(constraint);
            // H2 means a parent that is in use; others mean either side of the key.
            case "23503" ->
                constraint != null ? Failures.hasChildren(constraint) : Failures.of(Blame.ROW, null, message);
            default -> Failures.of(blame(state), Failures.find(COLUMN, message), message);
        };
    }

    private static Blame blame(String state) {
        if (state.startsWith("22") || state.startsWith("23") || state.equals("44000")) {
            return Blame.ROW;
        }
        return state.equals("40001") || ConnectErrors.lost(state) || H2_TRANSIENT.contains(state)
                ? Blame.TRANSIENT
                : Blame.FATAL;
    }
}
