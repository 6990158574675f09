package io.github.cameletl.jdbc.dialect;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.cameletl.jdbc.dialect.Failure.Blame;
import io.github.cameletl.testing.Database;
import io.github.cameletl.value.ColumnType;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class DialectErrorsTest extends DialectFixture {

    private void openShop(Database kind) throws SQLException {
        open(
                kind,
                "CREATE TABLE parent (id INT PRIMARY KEY)",
                """
                CREATE TABLE t (email VARCHAR(9) NOT NULL, qty INT, parent_id INT, CONSTRAINT one_email UNIQUE (email),
                  CONSTRAINT positive CHECK (qty > 0), CONSTRAINT known FOREIGN KEY (parent_id) REFERENCES parent (id))""",
                "INSERT INTO parent VALUES (1)",
                "INSERT INTO t VALUES ('taken', 1, 1)");
    }

    /** The row's failure, which must be the same when it is sent alone and in the middle of a batch. */
    private String refusal(Object... row) throws SQLException {
        List<Failure> failures = new ArrayList<>();
        connection.setAutoCommit(false);
        for (boolean batch : new boolean[] {false, true}) {
            try (PreparedStatement insert = connection.prepareStatement("INSERT INTO t VALUES (?, ?, ?)")) {
                for (Object[] each : new Object[][] {{"first", 1L, 1L}, row, {"last", 1L, 1L}}) {
                    for (int i = 0; i < each.length; i++) {
                        dialect.bind(insert, i + 1, ColumnType.ANY, each[i]);
                    }
                    if (batch) {
                        insert.addBatch();
                    } else {
                        insert.executeUpdate();
                    }
                }
                insert.executeBatch();
            } catch (SQLException e) {
                failures.add(dialect.classify(e));
            }
            connection.rollback();
        }
        assertThat(failures).containsExactly(failures.get(0), failures.get(0));
        assertThat(failures.get(0).blame()).isEqualTo(Blame.ROW);
        return lower(failures.get(0).column() + ": " + failures.get(0).reason());
    }

    @ParameterizedTest
    @EnumSource
    void aBrokenConstraintIsTheRowsFault(Database kind) throws SQLException {
        openShop(kind);
        boolean sqlite = kind == Database.SQLITE;

        assertThat(refusal("taken", 1L, 1L))
                .isEqualTo((kind == Database.MARIADB ? "null" : "email")
                        + ": duplicates an existing value (unique constraint" + (sqlite ? ")" : " \"one_email\")"));
        assertThat(refusal(null, 1L, 1L)).isEqualTo("email: needs a value (not-null constraint)");
        assertThat(refusal("new", -1L, 1L)).isEqualTo("null: fails a check (check constraint \"positive\")");
        assertThat(refusal("new", 1L, 2L))
                .isEqualTo(
                        sqlite
                                ? "null: refers to a record that does not exist, or is still referred to (foreign key)"
                                : "parent_id: refers to a record that does not exist (foreign key \"known\")");
        Failure parent = failure("DELETE FROM parent");
        assertThat(parent.blame()).isEqualTo(Blame.ROW);
        assertThat(lower(parent.reason())).contains("is still referred to", sqlite ? "(foreign key)" : "\"known\"");
    }

    @ParameterizedTest
    @EnumSource(names = {"POSTGRESQL", "MARIADB", "H2"})
    void aValueThatDoesNotFitIsTheRowsFault(Database kind) throws SQLException {
        openShop(kind);
        assertThat(List.of(refusal("far too long", 1L, 1L), refusal("new", 1L << 40, 1L), refusal("new", "12x", 1L)))
                .allSatisfy(reason -> assertThat(reason).doesNotContain("insert into", "conn=", "at row", "\n"));
    }

    @ParameterizedTest
    @EnumSource
    void aFaultOfTheStatementOrAnUnknownOneIsFatal(Database kind) throws SQLException {
        openShop(kind);
        assertThat(List.of(
                        failure("INSERT INTO nope VALUES (1)"),
                        failure("INSERT INTO t (nope) VALUES (1)"),
                        failure("NONSENSE"),
                        dialect.classify(new SQLException())))
                .map(Failure::blame)
                .containsOnly(Blame.FATAL);
    }

    @ParameterizedTest
    @EnumSource
    void aLockTimeoutIsTransient(Database kind) throws SQLException {
        openShop(kind);
        run(
                switch (kind) {
                    case SQLITE -> "PRAGMA busy_timeout = 0";
                    case POSTGRESQL -> "SET lock_timeout = 1";
                    case MARIADB -> "SET innodb_lock_wait_timeout = 0";
                    case H2 -> "SET LOCK_TIMEOUT 1";
                });
        try (Connection other = db.connect()) {
            other.setAutoCommit(false);
            Queries.run(other, "UPDATE t SET qty = 2");
            assertThat(failure("UPDATE t SET qty = 3").blame()).isEqualTo(Blame.TRANSIENT);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"POSTGRESQL", "MARIADB", "H2"})
    void aDeadlockIsTransient(Database kind) throws Exception {
        open(kind, "CREATE TABLE t (id INT PRIMARY KEY, n INT)", "INSERT INTO t VALUES (1, 0), (2, 0)");
        try (Connection other = db.connect()) {
            connection.setAutoCommit(false);
            other.setAutoCommit(false);
            assertThat(update(connection, 1)).isEmpty();
            assertThat(update(other, 2)).isEmpty();

            var theirs = CompletableFuture.supplyAsync(() -> update(other, 1));
            var ours = update(connection, 2);

            assertThat(ours.or(theirs::join)).contains(Blame.TRANSIENT);
            theirs.join();
        }
    }

    private Optional<Blame> update(Connection on, int id) {
        try {
            Queries.run(on, "UPDATE t SET n = 1 WHERE id = " + id);
            return Optional.empty();
        } catch (SQLException e) {
            return Optional.of(dialect.classify(e).blame());
        }
    }

    @ParameterizedTest
    @EnumSource
    void aClosedConnectionIsTransient(Database kind) throws SQLException {
        open(kind);
        connection.close();
        assertThat(failure("SELECT 1").blame()).isEqualTo(Blame.TRANSIENT);
    }

    @ParameterizedTest
    @EnumSource(names = {"POSTGRESQL", "MARIADB"})
    void aKilledConnectionIsTransient(Database kind) throws SQLException {
        open(kind);
        db.execute(
                kind == Database.MARIADB
                        ? "KILL " + text("SELECT connection_id()")
                        : "SELECT pg_terminate_backend(" + text("SELECT pg_backend_pid()") + ", 60000)");

        assertThat(List.of(failure("SELECT 1"), failure("SELECT 1")))
                .map(Failure::blame)
                .containsOnly(Blame.TRANSIENT);
    }

    private static Failure connect(String url) {
        return Dialect.classifyConnect(
                thrownBy(() -> DriverManager.getConnection(url).close()));
    }

    @ParameterizedTest
    @ValueSource(strings = {"postgresql", "mariadb", "h2:tcp"})
    void aServerThatHangsUpIsTransient(String scheme) throws Exception {
        try (ServerSocket server = new ServerSocket(0, 9, InetAddress.getLoopbackAddress())) {
            var unused = CompletableFuture.runAsync(() -> {
                while (!server.isClosed()) {
                    try {
                        server.accept().close();
                    } catch (IOException closed) {
                        return;
                    }
                }
            });
            assertThat(connect("jdbc:" + scheme + "://127.0.0.1:" + server.getLocalPort() + "/db")
                            .blame())
                    .isEqualTo(Blame.TRANSIENT);
        }
    }

    @ParameterizedTest
    @EnumSource
    void aWrongDatabaseOrLoginIsFatal(Database kind) throws SQLException {
        open(kind);
        String url = db.url();
        List<String> wrong = switch (kind) {
            case SQLITE -> List.of("jdbc:sqlite:" + tmp, "jdbc:sqlite:" + tmp.resolve("no/such.db"));
            case H2 -> List.of(url + "x;IFEXISTS=TRUE", url + ";PASSWORD=s3cret");
            default -> List.of(url.replace("?", "x?"), url + "_unknown&password=s3cret");
        };
        assertThat(wrong).map(DialectErrorsTest::connect).allSatisfy(failure -> {
            assertThat(failure.blame()).isEqualTo(Blame.FATAL);
            assertThat(failure.reason()).doesNotContain("s3cret");
        });
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "jdbc:mariadb://127.0.0.1:s3cret/db",
                "jdbc:nope://127.0.0.1/db?password=s3cret",
                "jdbc:postgresql://127.0.0.1:port/db?password=s3cret"
            })
    void aBadUrlIsFatalAndIsNotRepeated(String url) {
        assertThat(connect(url).blame()).isEqualTo(Blame.FATAL);
        assertThat(connect(url).reason()).contains("URL").doesNotContain("s3cret");
    }
}
