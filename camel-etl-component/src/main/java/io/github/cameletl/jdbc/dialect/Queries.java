package io.github.cameletl.jdbc.dialect;

import io.github.cameletl.jdbc.dialect.Dialect.Undo;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** Small statements against the catalogue and the session. */
final class Queries {

    private Queries() {}

    @FunctionalInterface
    interface Reader<T> {
        T read(ResultSet row) throws SQLException;
    }

    static <T> List<T> list(Connection connection, String sql, Reader<T> reader, Object... parameters)
            throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            for (int i = 0; i < parameters.length; i++) {
                statement.setObject(i + 1, parameters[i]);
            }
            return list(statement.executeQuery(), reader);
        }
    }

    /** Reads the results and closes them. */
    static <T> List<T> list(ResultSet results, Reader<T> reader) throws SQLException {
        try (results) {
            List<T> all = new ArrayList<>();
            while (results.next()) {
                all.add(reader.read(results));
            }
            return List.copyOf(all);
        }
    }

    /** For a query that always gives a row. */
    static <T> T one(Connection connection, String sql, Reader<T> reader, Object... parameters) throws SQLException {
        return list(connection, sql, reader, parameters).get(0);
    }

    /** The first column of each row, which must not be null. */
    static List<String> texts(Connection connection, String sql, Object... parameters) throws SQLException {
        return list(connection, sql, row -> row.getString(1), parameters);
    }

    static void run(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    /** Undoes a change to the session, unless the session is gone and has taken the change with it. */
    static Undo whileOpen(Connection connection, Undo undo) {
        return () -> {
            if (!connection.isClosed()) {
                undo.close();
            }
        };
    }
}
