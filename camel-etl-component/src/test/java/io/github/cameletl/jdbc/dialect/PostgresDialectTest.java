package io.github.cameletl.jdbc.dialect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.cameletl.engine.Fill;
import io.github.cameletl.jdbc.dialect.Failure.Blame;
import io.github.cameletl.jdbc.dialect.TableInfo.Column;
import io.github.cameletl.jdbc.dialect.TableInfo.ForeignKey;
import io.github.cameletl.testing.Database;
import io.github.cameletl.value.ColumnType;
import io.github.cameletl.value.ColumnType.Kind;
import io.github.cameletl.value.ColumnType.Trait;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.OffsetDateTime;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.postgresql.PGConnection;

class PostgresDialectTest extends DialectFixture {

    private static final String TRIGGER_FUNCTION =
            "CREATE FUNCTION f() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE ''no %'', NEW.id; END'";

    @BeforeEach
    void open() throws SQLException {
        open(Database.POSTGRESQL);
    }

    /** Roles belong to the server, so this one is made inside a transaction that is never committed. */
    private void becomeClerk(String... grants) throws SQLException {
        connection.setAutoCommit(false);
        run("CREATE ROLE clerk");
        run(grants);
        run("SET ROLE clerk");
    }

    @Test
    void followsTheSearchPath() throws SQLException {
        run(
                "CREATE SCHEMA sales",
                "CREATE TABLE t (a int)",
                "CREATE TABLE sales.t (b int)",
                "CREATE TABLE sales.übung ()");
        assertThat(table("t").sqlName()).isEqualTo("\"public\".\"t\"");
        assertThat(dialect.describe(connection, "übung")).isNull();
        assertThat(table("Sales.ÜBUNG").name()).isEqualTo("übung");
        assertThat(dialect.tableNames(connection)).containsExactly("sales.t", "sales.übung", "t");

        run("SET search_path = sales, public");
        assertThat(table("t").sqlName()).isEqualTo("\"sales\".\"t\"");
    }

    @Test
    void seesThroughDomainsAndNamesTypesSoThatACastCutsNothing() throws SQLException {
        run(
                "CREATE DOMAIN code AS varchar(3) NOT NULL DEFAULT 'x'",
                "CREATE DOMAIN short_code AS code",
                "CREATE TABLE t (a short_code, b char(2), c bit(3), d varchar(2)[], e numeric(4,-2), f timestamptz(0))");

        assertThat(column("t", "a"))
                .isEqualTo(new Column(
                        "a",
                        StandardTypes.sized(Kind.TEXT, 3, Trait.NO_NUL),
                        "character varying",
                        false,
                        Fill.DEFAULT,
                        null));
        assertThat(table("t").columns())
                .map(Column::nativeType)
                .containsExactly(
                        "character varying",
                        "bpchar",
                        "\"bit\"",
                        "character varying[]",
                        "numeric",
                        "timestamp with time zone");
        assertThat(column("t", "e").type()).isEqualTo(ColumnType.of(Kind.DECIMAL, 4, -2));
        assertThat(column("t", "f").type()).isEqualTo(ColumnType.of(Kind.INSTANT, 0, 0));
    }

    @Test
    void typesOfItsOwnTravelAsText() throws SQLException {
        run("CREATE TYPE mood AS ENUM ('sad', 'glad')");
        assertThat(create("t", "mood").choices()).containsExactly("sad", "glad");
        Map<String, String> samples = Map.of(
                "mood",
                "glad",
                "int[]",
                "{1,NULL}",
                "interval",
                "1 day 02:00:00",
                "inet",
                "10.0.0.0/8",
                "jsonb",
                "{\"a\": 1}");
        for (Map.Entry<String, String> sample : samples.entrySet()) {
            assertThat(roundTrip("t", create("t", sample.getKey()), sample.getValue()))
                    .isEqualTo(sample.getValue());
        }
    }

    @Test
    void valuesThatJavaLacksComeAsText() throws SQLException {
        String sql = "SELECT 'NaN'::numeric, 'infinity'::date, '-infinity'::timestamp, 'infinity'::timestamptz,"
                + " '24:00'::time, '{1,2}'::int[], 0.00000001, '2025-07-01 09:00+02'::timestamptz, '10:00+02'::timetz";
        // The driver changes to a binary format once a statement has been run five times.
        for (int i = 0; i < 7; i++) {
            assertThat(values(sql))
                    .containsExactly(
                            "NaN",
                            "infinity",
                            "-infinity",
                            "infinity",
                            "24:00:00",
                            "{1,2}",
                            new BigDecimal("0.00000001"),
                            OffsetDateTime.parse("2025-07-01T07:00Z"),
                            "10:00:00+02");
        }
    }

    @Test
    void offersAGeneratorOnlyWhereDrawingAheadIsSafe() throws SQLException {
        run("CREATE SEQUENCE shared", """
                CREATE TABLE "It's" (a serial, b int GENERATED ALWAYS AS IDENTITY, c int DEFAULT nextval('shared'),
                  d text DEFAULT 'A' || nextval('shared'), e uuid PRIMARY KEY DEFAULT gen_random_uuid(),
                  f uuid DEFAULT gen_random_uuid())""");
        assertThat(table("It's").columns())
                .map(column -> column.fill() + " " + column.generator())
                .containsExactly(
                        "KEY nextval('\"It''s_a_seq\"'::regclass)",
                        "KEY nextval('\"It''s_b_seq\"'::regclass)",
                        "KEY null",
                        "DEFAULT null",
                        "KEY gen_random_uuid()",
                        "DEFAULT null");
        assertThat(text("SELECT " + column("It's", "b").generator())).isEqualTo("1");

        becomeClerk();
        assertThat(column("It's", "b").generator()).isNull();
    }

    @Test
    void neverMovesARestartedSequenceBack() throws SQLException {
        run("CREATE TABLE t (id serial)", "ALTER SEQUENCE t_id_seq RESTART WITH 1000");
        dialect.advanceGenerator(connection, table("t"), column("t", "id"), 10);
        assertThat(Long.parseLong(text("SELECT nextval('t_id_seq')"))).isGreaterThanOrEqualTo(1000);
    }

    @Test
    void aSequenceThatCannotBeMovedIsReportedAndTheTransactionStaysGood() throws SQLException {
        run("CREATE TABLE t (id serial)", "SELECT setval('t_id_seq', 5)");
        connection.setAutoCommit(false);
        assertThatThrownBy(() -> dialect.advanceGenerator(connection, table("t"), column("t", "id"), 1L << 40))
                .hasMessageContaining("ends at 2147483647");

        becomeClerk("GRANT USAGE ON t_id_seq TO clerk");
        dialect.advanceGenerator(connection, table("t"), column("t", "id"), 5);
        assertThatThrownBy(() -> dialect.advanceGenerator(connection, table("t"), column("t", "id"), 6))
                .hasMessageContainingAll("t_id_seq", "UPDATE");
        assertThat(text("SELECT nextval('t_id_seq')")).isEqualTo("6");
    }

    @Test
    void namesWhatMakesOrderMatter() throws SQLException {
        Map<String, String> hazards = Map.of(
                "CREATE RULE r AS ON INSERT TO t DO NOTHING", "it has the rule \"r\"",
                "ALTER TABLE t ENABLE ROW LEVEL SECURITY", "it has row security",
                "ALTER TABLE t ADD CONSTRAINT x EXCLUDE (id WITH =)", "it has the exclusion constraint \"x\"",
                "ALTER TABLE t ADD CONSTRAINT u UNIQUE (id) DEFERRABLE",
                        "it has the deferrable unique constraint \"u\"",
                "ALTER TABLE t ALTER id SET DEFAULT one()", "a default or check calls the function \"one\"",
                "ALTER TABLE t ADD CHECK (id > one())", "a default or check calls the function \"one\"",
                "ALTER TABLE t ADD n checked", "a default or check calls the function \"one\"",
                "CREATE TABLE heir () INHERITS (t)", "the table \"heir\" inherits from it");
        run(
                "CREATE TABLE t (id int, made timestamptz DEFAULT now())",
                "CREATE FUNCTION one() RETURNS int LANGUAGE sql AS 'SELECT 1'",
                "CREATE DOMAIN checked AS int CHECK (VALUE > one())");
        assertThat(table("t").hazard()).isNull();
        connection.setAutoCommit(false);
        for (Map.Entry<String, String> hazard : hazards.entrySet()) {
            run(hazard.getKey());
            assertThat(table("t").hazard()).isEqualTo(hazard.getValue());
            connection.rollback();
        }
    }

    @Test
    void aPartitionedTableAnswersForItsPartitions() throws SQLException {
        run(
                "CREATE TABLE t (id int PRIMARY KEY, n int) PARTITION BY RANGE (id)",
                "CREATE TABLE low PARTITION OF t FOR VALUES FROM (0) TO (10)",
                "CREATE TABLE child (id int REFERENCES t INITIALLY DEFERRED)");
        assertThat(table("t").hazard()).isNull();
        assertThat(table("t").otherUniqueness()).isFalse();
        assertThat(table("child").hazard()).isNull();
        assertThat(table("child").foreignKeys())
                .containsExactly(new ForeignKey(List.of("id"), table("t").sqlName(), List.of("id"), true));
        assertThat(failure("INSERT INTO t VALUES (10)").blame()).isEqualTo(Blame.ROW);

        run(TRIGGER_FUNCTION, "CREATE TRIGGER veto AFTER INSERT ON low FOR EACH ROW EXECUTE FUNCTION f()");
        run("CREATE UNIQUE INDEX ON low (n)");
        assertThat(table("t").hazard()).isEqualTo("it has the trigger \"veto\"");
        assertThat(table("t").uniqueKeys()).containsExactly(List.of("id"));
        assertThat(table("t").otherUniqueness()).isTrue();
        assertThat(failure("INSERT INTO t VALUES (1)")).isEqualTo(new Failure(Blame.ROW, null, "no 1"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            (a) INCLUDE (b)        | [[a]] | false
            (a) WHERE b > ''       | []    | true
            (a, lower(b))          | []    | true
            (b COLLATE "POSIX")    | [[b]] | true
            (a) NULLS NOT DISTINCT | [[a]] | true
            """)
    void tellsPlainUniqueIndexesFromOthers(String index, String keys, boolean other) throws SQLException {
        run("CREATE TABLE t (a int, b text)", "CREATE UNIQUE INDEX ON t " + index);
        assertThat(table("t").uniqueKeys()).hasToString(keys);
        assertThat(table("t").otherUniqueness()).isEqualTo(other);
    }

    @Test
    void copyAndInsertFailAlike() throws SQLException {
        run(
                "CREATE TABLE t (a text NOT NULL CHECK (a <> 'bad'), \"B\" inet, UNIQUE (a, \"B\"))",
                "INSERT INTO t VALUES ('taken', '::1')");
        byte[] noise = new byte[5000];
        new Random(1).nextBytes(noise);
        for (String row : List.of(
                "taken,::1", "bad,::1", ",::1", "a,nowhere", HexFormat.of().formatHex(noise) + ",::1")) {
            Failure copied = dialect.classify(thrownBy(() -> copy(row)));
            assertThat(copied.blame()).isEqualTo(Blame.ROW);
            assertThat(failure("INSERT INTO t VALUES (nullif('" + row.replace(",", "', ''), '") + "')"))
                    .isEqualTo(copied);
        }
        assertThat(dialect.classify(thrownBy(() -> copy("taken,::1"))).column()).isEqualTo("a, B");
    }

    private void copy(String row) throws SQLException {
        try {
            connection.unwrap(PGConnection.class).getCopyAPI().copyIn("COPY t FROM STDIN CSV", new StringReader(row));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Test
    void aPolicyBlamesTheRowButAMissingRightDoesNot() throws SQLException {
        run(
                "CREATE TABLE t (id int)",
                "ALTER TABLE t ENABLE ROW LEVEL SECURITY",
                "CREATE POLICY p ON t WITH CHECK (id > 0)");
        becomeClerk();
        assertThat(failure("INSERT INTO t VALUES (1)").blame()).isEqualTo(Blame.FATAL);
        connection.rollback();
        becomeClerk("GRANT INSERT ON t TO clerk");
        assertThat(failure("INSERT INTO t VALUES (-1)").blame()).isEqualTo(Blame.ROW);
        assertThat(failure("SELECT 1").blame()).isEqualTo(Blame.FATAL);
    }

    @Test
    void aSpentSequenceOrAnUnboundParameterIsNoRowsFault() throws SQLException {
        run("CREATE TABLE t (id smallserial)", "SELECT setval('t_id_seq', 32767)");
        assertThat(failure("INSERT INTO t DEFAULT VALUES").blame()).isEqualTo(Blame.FATAL);
        assertThat(dialect.classify(thrownBy(() -> text("SELECT ?"))).blame()).isEqualTo(Blame.FATAL);
    }
}
