package io.github.cameletl.jdbc;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A connection's marks. A mark costs nothing until a statement runs under it, and needs no savepoint while the
 * transaction has no writes to protect.
 */
final class Savepoints {

    private static final Point UNSET = new Point("", null);
    private static final Point START = new Point("", null);

    private final List<Point> marks = new ArrayList<>();
    /** PostgreSQL takes several commands in one round trip, so they wait here for the next statement. */
    private final List<String> pending = new ArrayList<>();

    void mark() {
        marks.add(UNSET);
    }

    /** Sends a PostgreSQL command ahead of the next statement. */
    void defer(String command) {
        pending.add(command);
    }

    /** Makes the marks real, before a statement. */
    void beforeStatement(Connection connection, boolean postgres, boolean dirty) throws SQLException {
        int first = marks.size();
        while (first > 0 && marks.get(first - 1) == UNSET) {
            first--;
        }
        if (first < marks.size()) {
            String name = "etl_" + first;
            Point point = !dirty ? START : new Point(name, postgres ? null : connection.setSavepoint(name));
            if (dirty && postgres) {
                defer("SAVEPOINT " + name);
            }
            Collections.fill(marks.subList(first, marks.size()), point);
        }
        send(connection);
    }

    private void send(Connection connection) throws SQLException {
        if (!pending.isEmpty()) {
            String commands = String.join(";", pending);
            pending.clear();
            try (PreparedStatement statement = connection.prepareStatement(commands)) {
                statement.execute();
            }
        }
    }

    /** Returns false if only rolling back the whole transaction will do. */
    boolean undo(Connection connection) throws SQLException {
        Point point = marks.get(marks.size() - 1);
        if (point == START) {
            marks.remove(marks.size() - 1);
            return false;
        }
        if (point.savepoint != null) {
            connection.rollback(point.savepoint);
        } else if (point != UNSET) {
            defer("ROLLBACK TO " + point.name);
        }
        keep(connection);
        return true;
    }

    void keep(Connection connection) throws SQLException {
        Point point = marks.remove(marks.size() - 1);
        if (point == UNSET || point == START || (!marks.isEmpty() && marks.get(marks.size() - 1) == point)) {
            return;
        }
        if (point.savepoint == null) {
            defer("RELEASE " + point.name);
        } else {
            try {
                connection.releaseSavepoint(point.savepoint);
            } catch (java.sql.SQLFeatureNotSupportedException e) {
                // Such a driver frees its savepoints at commit.
            }
        }
    }

    /** Drops the innermost mark of a connection that is not open. */
    void drop() {
        marks.remove(marks.size() - 1);
    }

    /** The transaction has ended; the marks now belong to the next one. */
    void restart() {
        Collections.fill(marks, UNSET);
        pending.clear();
    }

    void clear() {
        marks.clear();
        restart();
    }

    private static final class Point {
        final String name;
        final @Nullable Savepoint savepoint;

        Point(String name, @Nullable Savepoint savepoint) {
            this.name = name;
            this.savepoint = savepoint;
        }
    }
}
