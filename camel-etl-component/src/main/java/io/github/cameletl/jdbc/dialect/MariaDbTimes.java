package io.github.cameletl.jdbc.dialect;

import io.github.cameletl.value.ColumnType.Kind;
import java.sql.ResultSet;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/** Reads dates and times. Those that no calendar has, such as 0000-00-00 or 838:00:00, come as text. */
final class MariaDbTimes {

    private MariaDbTimes() {}

    static @Nullable Object read(ResultSet results, int column, Kind kind) throws SQLException {
        try {
            Object value = kind == Kind.TIME ? time(results, column) : dated(results, column, kind);
            // The driver gives null for a zero date, but still has its text.
            return value != null ? value : results.getString(column);
        } catch (DateTimeException | SQLDataException noSuchTime) {
            return results.getString(column);
        }
    }

    /** The driver's own LocalTime would wrap a duration round the clock. */
    private static @Nullable LocalTime time(ResultSet results, int column) throws SQLException {
        String text = results.getString(column);
        return text == null ? null : LocalTime.parse(text);
    }

    private static @Nullable Object dated(ResultSet results, int column, Kind kind) throws SQLException {
        LocalDate date = results.getObject(column, LocalDate.class);
        if (date == null || kind == Kind.DATE) {
            return date;
        }
        // Read whole, even as text, a time passes through the JVM's zone and moves if the clocks there skipped it.
        LocalDateTime time = date.atTime(results.getObject(column, LocalTime.class));
        return kind == Kind.INSTANT ? time.atOffset(ZoneOffset.UTC) : time;
    }
}
