package io.github.cameletl.jdbc.dialect;

import io.github.cameletl.jdbc.dialect.Failure.Blame;
import java.sql.SQLException;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

/** Classifies by SQL state, and words the reason from the error's fields, which COPY and INSERT fill alike. */
final class PostgresErrors {

    /** Serialisation, deadlock, lock timeout; the server stopping, starting or full; an idle session ended. */
    private static final Set<String> TRANSIENT =
            Set.of("40001", "40P01", "55P03", "57P01", "57P02", "57P03", "53300", "57P05", "25P03");

    /** A trigger's RAISE, a view's check option, and a value too large for its index. */
    private static final Set<String> ROW = Set.of("P0001", "44000", "54000");

    /** Data errors that are no row's fault: a sequence that has run out, and a malformed COPY. */
    private static final Set<String> NOT_ROW = Set.of("2200H", "22P04");

    private static final Pattern KEY_COLUMNS = Pattern.compile("\\((.+?)\\)=\\(");

    private PostgresErrors() {}

    static Failure classify(SQLException failure) {
        for (Throwable link : Failures.chain(failure)) {
            if (link instanceof PSQLException error && error.getServerErrorMessage() != null) {
                return classify(Failures.state(error), error.getServerErrorMessage());
            }
        }
        // The driver's own errors are never a row's fault, though some have the state of a data error.
        SQLException origin = Failures.origin(failure);
        boolean lost = ConnectErrors.lost(Failures.state(origin));
        return Failures.of(lost ? Blame.TRANSIENT : Blame.FATAL, null, Failures.message(origin));
    }

    private static Failure classify(String state, ServerErrorMessage error) {
        String message = Objects.requireNonNullElse(error.getMessage(), state);
        String constraint = error.getConstraint();
        if (state.equals("23502")) {
            return Failures.missing(error.getColumn());
        }
        // A trigger may raise these states too, with words of its own and no constraint.
        if (constraint != null) {
            switch (state) {
                case "23505" -> {
                    return Failures.duplicate(keyColumns(error), constraint);
                }
                case "23514" -> {
                    return Failures.check(constraint);
                }
                case "23503", "23001" -> {
                    if (message.startsWith("insert or update")) {
                        return Failures.noParent(keyColumns(error), constraint);
                    }
                    if (message.startsWith("update or delete")) {
                        return Failures.hasChildren(constraint);
                    }
                }
                default -> {}
            }
        }
        return Failures.of(blame(state, error), error.getColumn(), message);
    }

    private static @Nullable String keyColumns(ServerErrorMessage error) {
        String columns = Failures.find(KEY_COLUMNS, error.getDetail());
        return columns == null ? null : columns.replace("\"", "");
    }

    private static Blame blame(String state, ServerErrorMessage error) {
        // A missing privilege has the same state as a row that a security policy refuses.
        boolean policy = state.equals("42501") && "ExecWithCheckOptions".equals(error.getRoutine());
        boolean data = (state.startsWith("22") || state.startsWith("23")) && !NOT_ROW.contains(state);
        if (policy || data || ROW.contains(state)) {
            return Blame.ROW;
        }
        return TRANSIENT.contains(state) || ConnectErrors.lost(state) ? Blame.TRANSIENT : Blame.FATAL;
    }
}
