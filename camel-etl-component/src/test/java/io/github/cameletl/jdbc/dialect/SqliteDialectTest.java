package io.github.cameletl.jdbc.dialect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.cameletl.engine.Fill;
import io.github.cameletl.jdbc.dialect.Failure.Blame;
import io.github.cameletl.jdbc.dialect.TableInfo.Column;
import io.github.cameletl.jdbc.dialect.TableInfo.ForeignKey;
import io.github.cameletl.testing.Database;
import io.github.cameletl.value.BadValue;
import io.github.cameletl.value.ColumnType;
import io.github.cameletl.value.ColumnType.Kind;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SqliteDialectTest extends DialectFixture {

    @BeforeEach
    void open() throws SQLException {
        open(Database.SQLITE);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                       | ANY
            unsigned big int         | INTEGER
            nvarchar ( 40 )          | TEXT
            numeric(10, 2)           | DECIMAL
            double precision         | DOUBLE
            boolean                  | BOOLEAN
            datetime                 | TIMESTAMP
            timestamp with time zone | INSTANT
            blob                     | BINARY
            json                     | JSON
            point                    | TEXT
            """)
    void theDeclaredTypeDecides(String declared, Kind kind) throws SQLException {
        assertThat(create("t", declared).kind()).isEqualTo(kind);
    }

    @ParameterizedTest
    @ValueSource(strings = {"STRING", "INTERVAL", "ANY"})
    void textIsKeptOrRefusedWhereSqliteWouldMakeANumberOfIt(String declared) throws SQLException {
        ColumnType type = create("t", declared);
        for (String kept : List.of("abc", "501", "-1.5", "0x10", "1-2", "", "0.000000000001")) {
            assertThat(roundTrip("t", type, kept)).isEqualTo(kept);
        }
        for (String changed : List.of("00501", "1.0", "1e3", " 7", "+7", "-0", "12345678901234567890123")) {
            assertThatThrownBy(() -> roundTrip("t", type, changed))
                    .isInstanceOf(BadValue.class)
                    .hasMessageContaining("declare the column as TEXT");
        }
        Random random = new Random(4);
        connection.setAutoCommit(false);
        for (int i = 0; i < 2000; i++) {
            String text = random.ints(1 + random.nextInt(20), 0, 24)
                    .mapToObj(at -> "01234567890123456789.-e ".substring(at, at + 1))
                    .collect(Collectors.joining());
            try {
                assertThat(roundTrip("t", type, text)).isEqualTo(text);
            } catch (BadValue refused) {
                assertThat(refused).hasMessageContaining("stores it as a number");
            }
        }
    }

    @Test
    void aDecimalColumnKeepsOrRefuses() throws SQLException {
        ColumnType type = create("t", "DECIMAL");
        for (String kept : List.of("0.1", "9007199254740993", "0.30000000000000004", "200000000000000000000000")) {
            assertThat((BigDecimal) roundTrip("t", type, kept)).isEqualByComparingTo(kept);
        }
        assertThatThrownBy(() -> roundTrip("t", type, "12345678901234567.89")).isInstanceOf(BadValue.class);
    }

    @Test
    void aColumnWithNoTypeLosesNothing() throws SQLException {
        ColumnType type = create("t", "");
        assertThat(roundTrip("t", type, "007")).isEqualTo("007");
        assertThat(roundTrip("t", type, new BigDecimal("1.5"))).isEqualTo(1.5);
        assertThat(roundTrip("t", type, new BigDecimal("12345678901234567.89"))).isEqualTo("12345678901234567.89");
        assertThat(roundTrip("t", type, Double.NaN)).isEqualTo("NaN");

        run("DELETE FROM t", "INSERT INTO t VALUES (1), ('two'), (2.5)");
        assertThat(values("SELECT v, coalesce(v, 0) FROM t")).containsExactly(1L, 1L, "two", "two", 2.5, 2.5);
    }

    @Test
    void aValueThatDoesNotFitItsColumnIsReadAsStored() throws SQLException {
        run(
                "CREATE TABLE t (a INT, b INT, c DECIMAL(4,1), d DECIMAL, e BOOLEAN, f DATE, g DATE, h DATETIME, i TEXT)",
                "INSERT INTO t VALUES ('12x', 1.5, 1.25, '', 3, '', '2020-06-01 10:00:00', 1700000000, x'ff')");
        assertThat(values("SELECT * FROM t"))
                .containsExactly(
                        "12x", 1.5, new BigDecimal("1.25"), "", 3L, "", "2020-06-01 10:00:00", 1700000000L, new byte[] {
                            -1
                        });
    }

    @Test
    void aStoredOffsetIsNeverDropped() throws SQLException {
        run(
                "CREATE TABLE t (v DATETIME)",
                "INSERT INTO t VALUES ('1996-07-04 00:00:00.000'), ('1996-07-04T00:00:00-05:00')");
        assertThat(values("SELECT v FROM t"))
                .containsExactly(LocalDateTime.of(1996, 7, 4, 0, 0), "1996-07-04T00:00:00-05:00");
    }

    @Test
    void timesAreStoredAsTextThatSqliteReads() throws SQLException {
        roundTrip("t", create("t", "TIMESTAMPTZ"), "2025-07-01T09:00:00+02:00");
        assertThat(values("SELECT v || '', datetime(v) FROM t"))
                .containsExactly("2025-07-01T07:00:00Z", "2025-07-01 07:00:00");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            (id integer PRIMARY KEY)               | KEY
            (id INTEGER, PRIMARY KEY (id))         | KEY
            (id INT PRIMARY KEY)                   | NULL
            (id INTEGER PRIMARY KEY DESC)          | NULL
            (id INTEGER PRIMARY KEY) WITHOUT ROWID | NULL
            """)
    void onlyARowidIsGenerated(String definition, Fill fill) throws SQLException {
        run("CREATE TABLE t " + definition);
        assertThat(column("t", "id").fill()).isEqualTo(fill);
        assertThat(table("t").uniqueKeys()).containsExactly(List.of("id"));
    }

    @Test
    void readsWhatOnlyTheDefinitionTells() throws SQLException {
        run("CREATE TABLE Parent (Id INTEGER PRIMARY KEY)", """
                CREATE TABLE t ( -- ON CONFLICT IGNORE, it's not
                  a REFERENCES PARENT DEFERRABLE INITIALLY DEFERRED,
                  b DEFAULT 'REFERENCES x ON CONFLICT' REFERENCES parent (ID) NOT DEFERRABLE INITIALLY DEFERRED,
                  "check" check /* ( */ ("check" IN (')', 'it''s')) UNIQUE ON CONFLICT ABORT)""");
        assertThat(table("t").hazard()).isNull();
        assertThat(table("t").checks()).containsExactly("\"check\" IN (')', 'it''s')");
        assertThat(table("t").foreignKeys())
                .containsExactly(
                        new ForeignKey(List.of("a"), table("parent").sqlName(), List.of("Id"), true),
                        new ForeignKey(List.of("b"), table("parent").sqlName(), List.of("Id"), false));

        run("CREATE TABLE u (a UNIQUE on conflict replace)", "CREATE VIRTUAL TABLE words USING fts5(word)");
        assertThat(table("u").hazard()).isEqualTo("it has an ON CONFLICT clause");
        assertThat(table("words").hazard()).isEqualTo("it is a virtual table");
        assertThat(table("words").columns()).map(Column::name).containsExactly("word");
    }

    @Test
    void tellsPlainUniqueIndexesFromOthers() throws SQLException {
        run(
                "CREATE TABLE t (a, b)",
                "CREATE UNIQUE INDEX low ON t (lower(a))",
                "CREATE UNIQUE INDEX few ON t (b) WHERE b > 0");
        assertThat(table("t").uniqueKeys()).isEmpty();
        assertThat(table("t").otherUniqueness()).isTrue();
        assertThat(failure("INSERT INTO t (a) VALUES ('a'), ('A')").reason()).endsWith("(unique constraint \"low\")");
    }

    @Test
    void findsTemporaryAndAttachedTables() throws SQLException {
        run(
                "ATTACH ':memory:' AS side",
                "CREATE TABLE side.t (a)",
                "CREATE TABLE side.u (a)",
                "CREATE TEMP TABLE t (b)");
        assertThat(table("t").sqlName()).isEqualTo("\"temp\".\"t\"");
        assertThat(table("SIDE.t").columns()).map(Column::name).containsExactly("a");
        assertThat(table("u").sqlName()).isEqualTo("\"side\".\"u\"");
    }

    @Test
    void aTriggersRefusalIsTheRowsFault() throws SQLException {
        run(
                "CREATE TABLE t (a)",
                "CREATE TRIGGER veto BEFORE INSERT ON t BEGIN SELECT RAISE(ABORT, 'no (never)'); END");
        assertThat(failure("INSERT INTO t VALUES (1)")).isEqualTo(new Failure(Blame.ROW, null, "no (never)"));
    }
}
