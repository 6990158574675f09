package io.github.cameletl.jdbc.dialect;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.cameletl.jdbc.dialect.Dialect.Undo;
import io.github.cameletl.testing.Database;
import java.sql.SQLException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DialectSessionTest extends DialectFixture {

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            SQLITE     | PRAGMA foreign_keys = 0                      | PRAGMA foreign_keys                   | 1
            SQLITE     | PRAGMA busy_timeout = 10                     | PRAGMA busy_timeout                   | 5000
            SQLITE     | PRAGMA busy_timeout = 9000                   | PRAGMA busy_timeout                   | 9000
            SQLITE     | PRAGMA journal_mode = delete                 | PRAGMA journal_mode                   | delete
            POSTGRESQL | SET TIME ZONE 'America/Lima'                 | SHOW TimeZone                         | UTC
            POSTGRESQL | SET client_connection_check_interval = 0     | SHOW client_connection_check_interval | 250ms
            MARIADB    | SET time_zone = '-05:00'                     | SELECT @@time_zone                    | +00:00
            MARIADB    | SET net_write_timeout = 60                   | SELECT @@net_write_timeout            | 3600
            MARIADB    | SET sql_mode = ''                            | SELECT @@sql_mode | NO_AUTO_VALUE_ON_ZERO,STRICT_ALL_TABLES
            MARIADB    | SET sql_mode = 'ANSI_QUOTES,EMPTY_STRING_IS_NULL' | SELECT @@sql_mode | ANSI_QUOTES,NO_AUTO_VALUE_ON_ZERO,STRICT_ALL_TABLES
            H2         | SET TIME ZONE '-05:00'                       | SELECT EXTRACT(TIMEZONE_HOUR FROM CURRENT_TIMESTAMP) | 0
            """)
    void prepareSetsUpTheSessionAndUndoRestoresIt(Database kind, String set, String show, String prepared)
            throws SQLException {
        open(kind);
        run(set);
        String before = text(show);
        try (Undo unused = dialect.prepare(connection)) {
            assertThat(text(show)).isEqualTo(prepared);
        }
        assertThat(text(show)).isEqualTo(before);
    }
}
