package io.github.cameletl.jdbc.dialect;

import static io.github.cameletl.jdbc.dialect.BulkSession.lines;
import static io.github.cameletl.jdbc.dialect.BulkSession.row;
import static io.github.cameletl.jdbc.dialect.BulkSession.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.cameletl.jdbc.dialect.BulkSession.Table;
import io.github.cameletl.testing.Database;
import io.github.cameletl.testing.TestDatabase;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MariaDbBulkTest {

    @TempDir
    Path tmp;

    /** A job's own options, or an application's. */
    private BulkSession open(String options) throws SQLException {
        TestDatabase db = Database.MARIADB.create(tmp);
        return options.isEmpty()
                ? new BulkSession(db)
                : new BulkSession(db, DriverManager.getConnection(db.url() + options));
    }

    private static long status(BulkSession session, String name) throws SQLException {
        String sql = "SELECT SUM(variable_value) FROM information_schema.session_status WHERE variable_name RLIKE '^"
                + name + "$'";
        return Long.parseLong(session.query(sql).get(0));
    }

    @Test
    void aThousandRowsTakeAFewStatements() throws SQLException {
        try (var session = open("")) {
            Table t = session.create("t", "id BIGINT PRIMARY KEY, v VARCHAR(9)");
            t.insert(rows(1000, i -> row((long) i, "a")));
            assertThat(t.bulk().update(t.columns("v"), t.columns("id"), rows(1000, i -> row("b", (long) i)), false))
                    .isTrue();

            assertThat(status(session, "COM_INSERT")).isBetween(1L, 6L);
            assertThat(status(session, "COM_UPDATE.*")).isBetween(1L, 6L);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "&useServerPrepStmts=false"})
    void aReusedUpdateTakesLongerKeysAndValuesThanItsFirst(String options) throws SQLException {
        try (var session = open(options)) {
            Table t =
                    session.create("t", "k VARCHAR(300), n BIGINT, d DECIMAL(30,5), v LONGTEXT, PRIMARY KEY (k, n, d)");
            for (int length : new int[] {1, 5, 300, 2}) {
                IntFunction<Object[]> key = i -> row(
                        "k".repeat(i == 0 ? 1 : length),
                        (1L << length % 63) + i,
                        BigDecimal.valueOf(1L << length % 63, 5));
                String text = "v".repeat(length * length);
                t.bulk().insert(t.columns("k", "n", "d"), rows(4, key), false);

                assertThat(t.bulk()
                                .update(
                                        t.columns("v"),
                                        t.columns("k", "n", "d"),
                                        rows(
                                                4,
                                                i -> Stream.concat(
                                                                Stream.of(i == 0 ? "" : text), Stream.of(key.apply(i)))
                                                        .toArray()),
                                        false))
                        .isTrue();
                assertThat(session.query("SELECT COUNT(*) FROM t WHERE LENGTH(v) = " + text.length()))
                        .containsExactly("3");
            }
        }
    }

    @Test
    void rowsLargerThanAPacketInAllAreSplit() throws SQLException {
        try (var session = open("")) {
            Table t = session.create("t", "v LONGTEXT");
            String text = "€".repeat(100_000);
            t.insert(rows(64, i -> row(text)));

            assertThat(session.query("SELECT SUM(CHAR_LENGTH(v)) FROM t")).containsExactly("6400000");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "latin1_swedish_ci, ''",
        "utf8mb4_unicode_ci, ''",
        "utf8mb3_general_ci, ''",
        "latin1_swedish_ci, &useServerPrepStmts=false",
        "utf8mb4_unicode_ci, &useServerPrepStmts=false"
    })
    void keysAreComparedByTheColumnsCollationAndIndex(String collation, String options) throws SQLException {
        try (var session = open(options)) {
            Table t = session.create("t", "k VARCHAR(9) COLLATE " + collation + " PRIMARY KEY, v BIGINT");
            t.insert(rows(5000, i -> row("é" + i, 0L)));
            var k = t.columns("k");
            long before = status(session, "ROWS_READ");

            assertThat(t.bulk().update(t.columns("v"), k, List.of(row(1L, "É1"), row(2L, "é2 ")), false))
                    .isTrue();
            assertThat(status(session, "ROWS_READ") - before).isLessThan(100);
            if (t.bulk().update(t.columns("v"), k, List.of(row(3L, "É3"), row(4L, "é3")), false)) {
                assertThat(session.query("SELECT v FROM t WHERE k = 'é3'")).containsExactly("4");
            }
            assertThat(lines(t.bulk().select(t.columns("k", "v"), k, rows(600, i -> row(i < 512 ? "é1" : "É1")))))
                    .containsExactly("é1 1");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "&useServerPrepStmts=false"})
    void textThatAColumnCannotHoldIsNeverReplaced(String options) throws SQLException {
        try (var session = open(options)) {
            Table t = session.create("t", "k VARCHAR(9) PRIMARY KEY, v VARCHAR(9) CHARSET latin1");
            t.insert(List.of(row("a", ""), row("?", "")));
            var k = t.columns("k");
            var v = t.columns("v");

            assertThatThrownBy(() -> t.insert(List.of(row("b", ""), row("c", "漢"))))
                    .isInstanceOf(SQLException.class);
            assertThatThrownBy(() -> t.bulk().update(v, k, List.of(row("", "a"), row("漢", "?")), false))
                    .isInstanceOf(SQLException.class);
            assertThat(session.query("SELECT DISTINCT v FROM t")).containsExactly("");

            t.bulk().update(v, k, List.of(row(null, "a"), row("é", "?")), false);
            assertThat(session.query("SELECT v FROM t ORDER BY k")).containsExactly("é", "null");
        }
    }

    @Test
    void anApplicationsBulkOptionsMergeNoOrderedRowsAndHideCountsOnlyOnce() throws SQLException {
        try (var session = open("&useBulkStmts=true")) {
            Table t = session.create("t", "id BIGINT PRIMARY KEY, v BIGINT");
            t.bulk().insert(t.info().columns(), rows(5, i -> row((long) i, 0L)), true);
            List<Object[]> changes = rows(5, i -> row(1L, (long) i));

            assertThat(status(session, "COM_INSERT")).isEqualTo(5);
            t.bulk().update(t.columns("v"), t.columns("id"), changes, true);
            assertThat(t.bulk().update(t.columns("v"), t.columns("id"), changes, true))
                    .isTrue();
        }
    }
}
