package io.github.cameletl.jdbc.dialect;

import io.github.cameletl.value.ColumnType.Kind;
import java.sql.ResultSet;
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
        String text = results.getString(column);
        try {
            return text == null ? null : parse(text, kind);
        } catch (DateTimeException noSuchTime) {
            return text;
        }
    }

    private static Object parse(String text, Kind kind) {
        return switch (kind) {
            case DATE -> LocalDate.parse(text);
            case TIME -> LocalTime.parse(text);
            case INSTANT -> LocalDateTime.parse(text.replace(' ', 'T')).atOffset(ZoneOffset.UTC);
            default -> LocalDateTime.parse(text.replace(' ', 'T'));
        };
    }
}
