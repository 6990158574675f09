package io.github.cameletl.jdbc.dialect;

import static io.github.cameletl.jdbc.dialect.BulkSession.lines;
import static io.github.cameletl.jdbc.dialect.BulkSession.row;
import static io.github.cameletl.jdbc.dialect.BulkSession.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import io.github.cameletl.jdbc.dialect.BulkSession.Table;
import io.github.cameletl.testing.Database;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PostgresBulkTest {

    private BulkSession session;

    @BeforeEach
    void connect(@TempDir Path tmp) throws SQLException {
        session = new BulkSession(Database.POSTGRESQL.create(tmp));
    }

    @AfterEach
    void disconnect() throws SQLException {
        session.close();
    }

    /** The table's scans, or the entries read from it and its indexes, so far. */
    private long count(String table, boolean scans) throws SQLException {
        String sql = scans
                ? "SELECT pg_stat_get_xact_numscans('%1$s'::regclass)"
                : "SELECT sum(pg_stat_get_xact_tuples_returned(oid)) FROM pg_class WHERE relname LIKE '%1$s%%'";
        return Long.parseLong(session.query(sql.formatted(table)).get(0));
    }

    @ParameterizedTest
    @ValueSource(strings = {"text", "varchar(9)", "char(9)", "citext"})
    void plansMadeForAnEmptyTableUseItsIndexesAsItGrows(String type) throws SQLException {
        session.execute("CREATE EXTENSION citext");
        Table t = session.create("grows", "k " + type + " PRIMARY KEY, a bigint, b bigint, v bigint, UNIQUE (a, b)");
        Table child = session.create("child", "k " + type + " REFERENCES grows, n bigint");
        session.execute("CREATE INDEX ON child (k)", "ANALYZE grows, child");
        int next = 0;
        for (int call = 0; call < 16; call++) {
            // Small calls first, so that the plans are kept while the table is tiny.
            int size = call < 13 ? 2 : 2000;
            int from = next;
            next += size;
            List<Object[]> rows = rows(size, i -> row("k" + (from + i), (long) from + i, 0L, 0L));
            t.insert(rows);
            long before = count("grows", false);

            List<Object[]> keys = rows(2, i -> row("k" + (from + i)));
            List<Object[]> pairs = rows(2, i -> row((long) from + i, 0L));
            child.bulk().insert(child.columns("k"), keys, false);
            assertThat(t.bulk().select(t.columns("v"), t.columns("k"), keys)).hasSize(2);
            assertThat(t.bulk().select(t.columns("v"), t.columns("a", "b"), pairs))
                    .hasSize(2);
            for (boolean ordered : List.of(true, false)) {
                assertThat(t.bulk()
                                .update(
                                        t.columns("v"),
                                        t.columns("k"),
                                        rows(2, i -> row(1L, "k" + (from + i))),
                                        ordered))
                        .isTrue();
            }
            assertThat(t.bulk().suspects(t.info().columns(), rows.subList(0, 2)).cardinality())
                    .isEqualTo(2);
            assertThat(child.bulk().suspects(child.columns("k"), keys).cardinality())
                    .isZero();
            child.bulk().delete(child.columns("k"), keys, false);
            assertThat(t.bulk().delete(t.columns("a", "b"), pairs, false)).isTrue();

            assertThat(count("grows", false) - before)
                    .as("entries read in call %d", call)
                    .isLessThan(100);
            session.connection.commit();
        }
    }

    @Test
    void aKeyWithNoIndexCostsOneScanForACall() throws SQLException {
        Table t = session.create("bare", "k bigint, v bigint");
        session.execute("ANALYZE bare");
        var k = t.columns("k");
        for (int call = 0; call < 12; call++) {
            long from = call * 50L;
            t.insert(rows(50, i -> row(from + i, 0L)));
            long before = count("bare", true);

            assertThat(t.bulk().select(k, k, rows(50, i -> row(from + i)))).hasSize(50);
            assertThat(t.bulk().update(t.columns("v"), k, rows(50, i -> row(1L, from + i)), false))
                    .isTrue();
            assertThat(t.bulk().delete(k, rows(5, i -> row(from + i)), false)).isTrue();

            assertThat(count("bare", true) - before).isEqualTo(3);
        }
        assertThat(session.query("SHOW enable_nestloop")).containsExactly("on");
        session.connection.commit();
        assertThat(session.query("SHOW enable_seqscan")).containsExactly("on");
    }

    @Test
    void recordsAtOnePlaceInTwoPartitionsAreToldApart() throws SQLException {
        session.execute(
                "CREATE TABLE t (k bigint PRIMARY KEY, v bigint) PARTITION BY RANGE (k)",
                "CREATE TABLE low PARTITION OF t FOR VALUES FROM (0) TO (2)",
                "CREATE TABLE high PARTITION OF t DEFAULT",
                "CREATE VIEW shown AS SELECT * FROM t");
        Table t = session.table("t");
        Table view = session.table("shown");
        t.insert(rows(4, i -> row((long) i, 0L)));

        assertThat(t.bulk().update(t.columns("v"), t.columns("k"), rows(2, i -> row(1L, (long) i)), false))
                .isTrue();
        assertThat(lines(view.bulk().select(view.columns("k", "v"), view.columns("k"), rows(4, i -> row((long) i)))))
                .containsExactlyInAnyOrder("0 1", "1 1", "2 0", "3 0");
    }

    @Test
    void textTooLongForItsColumnIsRefusedOnEveryPath() throws SQLException {
        session.execute("CREATE DOMAIN code AS varchar(3)");
        Table t = session.create("t", "v code");
        for (int size : new int[] {1, 5, 100}) {
            assertThatThrownBy(() -> t.insert(rows(size, i -> row("abcdef")))).hasMessageContaining("too long");
            session.connection.rollback();
        }
    }

    @Test
    void aCopyThatCannotBeEncodedLeavesTheConnectionUsable() throws SQLException {
        Table t = session.create("t", "d date");

        assertThatThrownBy(() -> t.insert(rows(100, i -> row(LocalDate.of(i < 99 ? 2000 : 99_999_999, 1, 1)))))
                .hasMessage("value out of range for type date");
        session.connection.rollback();
        assertThat(session.query("SELECT count(*) FROM t")).containsExactly("0");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "reWriteBatchedInserts=true",
                "preferQueryMode=simple",
                "binaryTransfer=false",
                "prepareThreshold=0"
            })
    void anApplicationsDriverOptionsChangeNoResult(String option) throws SQLException {
        session.create("t", "id bigint PRIMARY KEY, parent bigint REFERENCES t");
        try (var connection = DriverManager.getConnection(session.db.url() + "&" + option)) {
            connection.setAutoCommit(false);
            Table t = new Table(
                    session.table("t").info(),
                    session.dialect.bulk(connection, session.table("t").info()));

            // One statement for both rows would let the first refer to the second.
            assertThatThrownBy(() -> t.bulk().insert(t.info().columns(), List.of(row(1L, 2L), row(2L, 2L)), true))
                    .hasMessageContaining("foreign key");
            connection.rollback();
            t.insert(rows(3, i -> row((long) i, 0L)));
            assertThat(t.bulk().delete(t.columns("id"), List.of(row(1L), row(2L)), false))
                    .isTrue();
        }
    }

    @Test
    void suspectsHoldEveryRowThatAnInsertInOrderRefuses() throws SQLException {
        session.execute(
                "CREATE EXTENSION citext",
                "CREATE TABLE parent (id bigint PRIMARY KEY)",
                "INSERT INTO parent SELECT generate_series(0, 40)");
        Table t = session.create("t", """
                id bigint GENERATED BY DEFAULT AS IDENTITY PRIMARY KEY, mail citext UNIQUE, n bigint, "Odd ""c"" ?" char(4),
                parent bigint REFERENCES parent, tags jsonb CHECK (NOT tags ? 'bad?'), spare bigint UNIQUE,
                made date DEFAULT now(), UNIQUE (n, "Odd ""c"" ?"), CHECK (n > 3 OR spare > 0), CHECK (n <> 7)""");
        var columns = t.columns("tags", "parent", "mail", "n", "Odd \"c\" ?");
        var random = new Random(3);
        for (int round = 0; round < 3; round++) {
            List<Object[]> rows = rows(
                    80,
                    i -> row(
                            random.nextInt(20) == 0 ? "[\"bad?\"]" : "[]",
                            random.nextInt(5) == 0 ? null : random.nextLong(44),
                            random.nextInt(5) == 0 ? null : (random.nextBoolean() ? "a" : "A") + random.nextInt(500),
                            random.nextLong(40),
                            random.nextInt(5) == 0 ? null : "c" + random.nextInt(12)));

            BitSet suspects = t.bulk().suspects(columns, rows);
            BitSet refused = insertSingly(t, columns, rows);

            assertThat(suspects.stream().boxed().toList())
                    .containsAll(refused.stream().boxed().toList())
                    .hasSizeBetween(5, refused.cardinality() + 8);
        }
    }

    private BitSet insertSingly(Table t, List<TableInfo.Column> columns, List<Object[]> rows) throws SQLException {
        var refused = new BitSet();
        for (int i = 0; i < rows.size(); i++) {
            var savepoint = session.connection.setSavepoint();
            try {
                t.bulk().insert(columns, rows.subList(i, i + 1), true);
            } catch (SQLException e) {
                session.connection.rollback(savepoint);
                refused.set(i);
            }
        }
        return refused;
    }

    @Test
    void suspectsAreJudgedByTheColumnsCollation() throws SQLException {
        assumeFalse(
                session.query("SELECT 1 FROM pg_collation WHERE collprovider = 'i'")
                        .isEmpty(),
                "The server lacks ICU.");
        session.execute(
                "CREATE COLLATION loose (provider = icu, locale = '@colStrength=primary', deterministic = false)");
        Table t = session.create("t", "k text COLLATE loose UNIQUE");

        assertThat(t.bulk().suspects(t.columns("k"), List.of(row("e"), row("f"), row("É"))))
                .hasToString("{2}");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "a bigint, b bigint DEFAULT 1, UNIQUE (a, b)",
                "a bigint, b bigint DEFAULT 1 CHECK (b > a)",
                "a bigint, b bigint GENERATED ALWAYS AS (a % 2) STORED UNIQUE",
                "a bigint UNIQUE, b bigint REFERENCES t (a)",
                "a bigint); CREATE UNIQUE INDEX ON t (abs(a)"
            })
    void suspectsAreUnknownWhenTheRowsDoNotDecide(String columns) throws SQLException {
        Table t = session.create("t", columns);

        assertThat(t.bulk().suspects(t.columns("a"), List.of(row(1L), row(2L)))).isNull();
    }

    @Test
    void suspectsAreUnknownToAUserWhoMayOnlyInsert() throws SQLException {
        session.create("t", "a bigint UNIQUE");
        session.execute("CREATE ROLE inserter", "GRANT INSERT ON t TO inserter", "SET LOCAL ROLE inserter");
        Table t = session.table("t");

        assertThat(t.bulk().suspects(t.columns("a"), List.of(row(1L), row(2L)))).isNull();
    }
}
