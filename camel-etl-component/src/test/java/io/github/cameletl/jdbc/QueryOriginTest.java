package io.github.cameletl.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariDataSource;
import io.github.cameletl.engine.Rows;
import io.github.cameletl.engine.Sql;
import io.github.cameletl.engine.TransientFailure;
import io.github.cameletl.job.Connection;
import io.github.cameletl.job.EtlException;
import io.github.cameletl.testing.Database;
import io.github.cameletl.testing.TestDatabase;
import io.github.cameletl.value.ColumnType;
import io.github.cameletl.value.ColumnType.Kind;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.apache.camel.impl.DefaultCamelContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class QueryOriginTest {

    private static final CamelContext CAMEL = new DefaultCamelContext();

    @TempDir
    Path tmp;

    private static QueryOrigin origin(Connection spec, String sql, Object... parameters) {
        return new QueryOrigin(
                CAMEL, Connector.of("origin", spec, CAMEL, text -> text), new Sql(sql, Arrays.asList(parameters)));
    }

    private static QueryOrigin origin(String url, String sql, Object... parameters) {
        return origin(new Connection.Url(url, null, null, Path.of("")), sql, parameters);
    }

    private static List<List<Object>> all(QueryOrigin origin) {
        try (Rows rows = origin.open()) {
            return Stream.generate(rows::next)
                    .takeWhile(Objects::nonNull)
                    .map(row -> Arrays.asList(row.values()))
                    .toList();
        }
    }

    /** Rows of a number and {@code width} characters, made as they are read. */
    private static String generated(Database kind, long rows, int width) {
        String sql = switch (kind) {
            case POSTGRESQL -> "SELECT generate_series(1, %d::int8), repeat('x', %d)";
            case MARIADB -> "SELECT seq, REPEAT('x', %2$d) FROM seq_1_to_%1$d";
            case H2 -> "SELECT X, REPEAT('x', %2$d) FROM SYSTEM_RANGE(1, %1$d)";
            case SQLITE ->
                "WITH RECURSIVE s(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM s WHERE n < %d)"
                        + " SELECT n, hex(zeroblob(%d / 2)) FROM s";
        };
        return String.format(Locale.ROOT, sql, rows, width);
    }

    @ParameterizedTest
    @EnumSource
    void fieldsAreTypedAndParametersAreBound(Database kind) {
        try (TestDatabase db = kind.create(tmp)) {
            db.execute(
                    "CREATE TABLE t (id BIGINT, name VARCHAR(9), born DATE)",
                    "INSERT INTO t VALUES (1, 'a''b', '2024-02-29'), (2, NULL, '2024-03-01')");
            String sql = "SELECT id AS \"Id\", born, ':?x ${y}' AS s FROM t WHERE name = ? AND born < ?";

            assertThat(all(origin(db.url(), sql, "a'b", "2024-03-01")))
                    .containsExactly(List.of(1L, LocalDate.of(2024, 2, 29), ":?x ${y}"));
            try (Rows none =
                    origin(db.url(), sql, null, LocalDate.of(2024, 1, 1)).open()) {
                assertThat(none.fields().names()).startsWith("Id");
                assertThat(none.fields().types()).extracting(ColumnType::kind).startsWith(Kind.INTEGER, Kind.DATE);
                assertThat(none.next()).isNull();
                assertThat(none.next()).isNull();
            }
        }
    }

    @Test
    void timesKeepTheirMeaningAndPostgresKeepsItsOperators() {
        try (TestDatabase db = Database.POSTGRESQL.create(tmp)) {
            var nine = LocalDateTime.parse("2025-07-01T09:00:00.123456");
            String times = "SELECT timestamp '2025-07-01 09:00:00.123456', timestamptz '2025-07-01 09:00+02'";

            assertThat(all(origin(db.url(), times + ", '[\"a\"]'::jsonb ? 'a'")))
                    .containsExactly(List.of(nine, OffsetDateTime.parse("2025-07-01T07:00Z"), true));
            assertThat(all(origin(db.url(), "SELECT localtimestamp > ? - interval '1 hour'", nine)))
                    .containsExactly(List.of(true));
        }
    }

    @Test
    void aMariaDbFloatKeepsEveryDigit() {
        try (TestDatabase db = Database.MARIADB.create(tmp)) {
            db.execute("CREATE TABLE t (f FLOAT)", "INSERT INTO t VALUES (1234567.5)");

            assertThat(all(origin(db.url(), "SELECT f FROM t"))).containsExactly(List.of(1234567.5f));
        }
    }

    @ParameterizedTest
    @EnumSource
    @Timeout(120)
    void anEndlessQueryCanBeReadTwiceAtOnceAndLeftEarly(Database kind) throws SQLException {
        try (TestDatabase db = kind.create(tmp);
                var pool = new HikariDataSource()) {
            pool.setJdbcUrl(db.url());
            pool.setMaximumPoolSize(2);
            QueryOrigin origin = origin(new Connection.Pool(pool), generated(kind, 1L << 50, 200));
            try (Rows first = origin.open();
                    Rows second = origin.open()) {
                for (int i = 1; i <= 3000; i++) {
                    assertThat(first.next().values()[0]).hasToString(Integer.toString(i));
                }
                assertThat(second.next().values()[0]).hasToString("1");
            }

            assertThat(all(origin(new Connection.Pool(pool), generated(kind, 3, 2))))
                    .hasSize(3);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"POSTGRESQL", "MARIADB"})
    void wideRowsFitASmallHeap(Database kind) throws Exception {
        try (TestDatabase db = kind.create(tmp)) {
            Process child = new ProcessBuilder(
                            Path.of(System.getProperty("java.home"), "bin", "java")
                                    .toString(),
                            "-Xmx48m",
                            "-cp",
                            System.getProperty("java.class.path"),
                            Counter.class.getName(),
                            db.url(),
                            generated(kind, 400, 500_000))
                    .redirectErrorStream(true)
                    .start();

            assertThat(child.getInputStream()).asString(StandardCharsets.UTF_8).contains("400 rows");
            assertThat(child.waitFor()).isZero();
        }
    }

    static final class Counter {
        private Counter() {}

        public static void main(String[] arguments) {
            try (Rows rows = origin(arguments[0], arguments[1]).open()) {
                System.out.println(
                        Stream.generate(rows::next).takeWhile(Objects::nonNull).count() + " rows");
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void aQueryThatCannotBeAnOriginSaysWhyAndChangesNothing(Database kind) {
        try (TestDatabase db = kind.create(tmp)) {
            db.execute("CREATE TABLE t (n INT)", "INSERT INTO t VALUES (1)");

            assertThatThrownBy(origin(db.url(), "SELECT n AS \"a\", n AS \"a\" FROM t")::open)
                    .hasMessage("Cannot read the query on \"origin\": two of its columns are named \"a\"."
                            + " Give column 2 another name with AS.");
            assertThatThrownBy(origin(db.url(), "SELECT * FROM NOWHERE")::open)
                    .isExactlyInstanceOf(EtlException.class)
                    .hasMessageMatching("(?is).*nowhere.*");
            assertThatThrownBy(origin(db.url(), "DELETE FROM t")::open).hasMessageContaining("Write one SELECT");
            assertThat(db.count("t")).isOne();
        }
    }

    @Test
    void aMissingSqliteFileIsNotCreated() {
        assertThatThrownBy(origin("jdbc:sqlite:" + tmp.resolve("a.db"), "SELECT 1")::open)
                .hasMessageEndingWith("a.db does not exist.");
        assertThat(tmp).isEmptyDirectory();
    }

    @ParameterizedTest
    @CsvSource({"POSTGRESQL, pg_backend_pid(), SELECT pg_terminate_backend(%s)", "MARIADB, CONNECTION_ID(), KILL %s"})
    void aLostConnectionIsWorthARetry(Database kind, String ownId, String kill) {
        try (TestDatabase db = kind.create(tmp);
                Rows rows = origin(db.url(), generated(kind, 1L << 50, 200).replace("SELECT", "SELECT " + ownId + ","))
                        .open()) {
            db.execute(kill.formatted(rows.next().values()[0]));

            assertThatThrownBy(() -> Stream.generate(rows::next).allMatch(Objects::nonNull))
                    .isInstanceOf(TransientFailure.class);
        }
    }
}
