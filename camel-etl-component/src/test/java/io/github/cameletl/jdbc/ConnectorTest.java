package io.github.cameletl.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariDataSource;
import io.github.cameletl.engine.TransientFailure;
import io.github.cameletl.job.Connection;
import io.github.cameletl.job.EtlException;
import io.github.cameletl.testing.Database;
import io.github.cameletl.testing.TestDatabase;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import javax.sql.DataSource;
import org.apache.camel.CamelContext;
import org.apache.camel.impl.DefaultCamelContext;
import org.apache.camel.impl.engine.DefaultClassResolver;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.jdbc.datasource.DelegatingDataSource;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;
import org.springframework.jdbc.datasource.TransactionAwareDataSourceProxy;
import org.springframework.transaction.support.TransactionTemplate;

class ConnectorTest {

    private final CamelContext camel = new DefaultCamelContext();

    @TempDir
    Path tmp;

    private Connector of(Connection spec) {
        return Connector.of("main", spec, camel, text -> text.replace("{{name}}", "world"));
    }

    private Connector url(String url) {
        return of(new Connection.Url(url, null, null, tmp));
    }

    private static String trace(Throwable failure) {
        var text = new StringWriter();
        failure.printStackTrace(new PrintWriter(text));
        return text.toString();
    }

    private static String value(Connector connector, String sql) throws SQLException {
        try (var connection = connector.open();
                ResultSet results = connection.createStatement().executeQuery(sql)) {
            results.next();
            return results.getString(1);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "jdbc:sqlite:{{name}}.db, world.db",
        "jdbc:sqlite:./a b.db?journal_mode=WAL, a b.db",
        "jdbc:sqlite:file:a%20b.db?mode=rwc, a b.db",
        "jdbc:h2:world, world.mv.db",
        "jdbc:h2:file:./world;MODE=MySQL, world.mv.db"
    })
    void aRelativeFileLiesBesideTheJob(String url, String file) throws SQLException {
        try (var connection = url(url).open()) {
            connection.createStatement().execute("CREATE TABLE t (n INT)");
        }

        assertThat(tmp.resolve(file)).isNotEmptyFile();
    }

    @ParameterizedTest
    @EnumSource
    void aUrlAndADataSourceOfOneDatabaseAreTheSame(Database kind) {
        try (TestDatabase db = kind.create(tmp);
                TestDatabase other = kind.create(tmp)) {
            camel.getRegistry().bind("world", db.dataSource());
            Connector bean = of(new Connection.Bean("{{name}}"));

            assertThat(bean.identity())
                    .isEqualTo(url(db.url()).identity())
                    .isNotEqualTo(url(other.url()).identity());
            assertThat(bean.sqliteFile()).isEqualTo(url(db.url()).sqliteFile());
            assertThat(bean.sqliteFile() != null).isEqualTo(kind == Database.SQLITE);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            jdbc:postgresql:db                                  | jdbc:postgresql://localhost:5432/db
            jdbc:postgresql://127.0.0.1/db?password=s3cret      | jdbc:postgresql://localhost:5432/db
            jdbc:postgresql://LocalHost:1/?user=a@b             | jdbc:postgresql://localhost:1/a@b
            jdbc:postgresql://me:s3/c@r:et@[::1]/db?x=a@b       | jdbc:postgresql://localhost:5432/db
            jdbc:postgresql:db?currentSchema=s                  | jdbc:postgresql://localhost:5432/db?currentSchema=s
            jdbc:mysql://me:s3cret@localhost/db                 | jdbc:mariadb://localhost:3306/db
            jdbc:h2:mem:db;PASSWORD=s3cret                      | jdbc:h2:mem:db
            jdbc:other://localhost;user=me;password={s3;c};db=x | jdbc:other://localhost;db=x
            jdbc:oracle:thin:me/s3cret@localhost:1/db           | jdbc:oracle:thin:localhost:1/db
            """)
    void anIdentityHasOneSpellingAndNoSecret(String url, String identity) {
        assertThat(url(url).identity()).isEqualTo(identity);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "jdbc:postgresql://127.0.0.1:PORT/db?password=s3cret",
                "jdbc:postgresql://me:s3cret@127.0.0.1:PORT/db",
                "jdbc:mariadb://me:s3cret@127.0.0.1:PORT/db",
                "jdbc:mysql://127.0.0.1:PORT/db?user=me&password=s3cret"
            })
    void aServerThatIsDownIsWorthARetry(String url) throws IOException {
        int port;
        try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = socket.getLocalPort();
        }

        assertThatThrownBy(url(url.replace("PORT", Integer.toString(port)))::open)
                .isInstanceOf(TransientFailure.class)
                .hasMessageStartingWith("Connection \"main\": cannot connect to jdbc:")
                .hasMessageContainingAll("localhost:" + port + "/db", "refused")
                .satisfies(e -> assertThat(trace(e)).doesNotContain("s3cret"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            jdbc:postgresql://127.0.0.1:x/db?password=s3cret | cannot connect
            jdbc:mariadb:nonsense?password=s3cret            | cannot connect
            jdbc:h2:mem:db;PASSWORD=s3cret;NONSENSE=1        | NONSENSE
            jdbc:other://127.0.0.1/db?password=s3cret        | no driver for jdbc:other: is on the class path
            postgres://me:s3cret@127.0.0.1/db                | is not a JDBC URL
            jdbc:sqlite:nowhere/a.db                         | nowhere does not exist
            jdbc:h2:./nowhere/a                              | nowhere does not exist
            """)
    void aWrongUrlIsFinalAndKeepsItsSecret(String url, String message) {
        assertThatThrownBy(() -> url(url).open())
                .isExactlyInstanceOf(EtlException.class)
                .hasMessageContaining(message)
                .satisfies(e -> assertThat(trace(e)).doesNotContain("s3cret"));
        assertThat(tmp).isEmptyDirectory();
    }

    @ParameterizedTest
    @EnumSource(names = {"POSTGRESQL", "MARIADB", "H2"})
    void aWrongUserIsFinal(Database kind) {
        try (TestDatabase db = kind.create(tmp)) {
            assertThatThrownBy(of(new Connection.Url(db.url(), "nobody", "s3cret", tmp))::open)
                    .isExactlyInstanceOf(EtlException.class)
                    .hasMessageEndingWith("Check the URL, user and password.")
                    .satisfies(e -> assertThat(trace(e)).doesNotContain("s3cret"));
        }
    }

    @Test
    void aPasswordIsHiddenInEverySpelling() {
        Connector connector = of(new Connection.Url("jdbc:postgresql:db?sslpassword=a%26b%26c", null, "x", tmp));

        assertThat(connector.redact("a&b&c, a%26b%26c, x in text, jdbc:other://me:pw@localhost/db"))
                .isEqualTo("***, ***, *** in text, jdbc:other://localhost/db");
    }

    @Test
    void aMissingDriverNamesItsDependency() {
        camel.setClassResolver(new DefaultClassResolver() {
            @Override
            public Class<?> resolveClass(String name) {
                return null;
            }
        });

        assertThatThrownBy(url("jdbc:sqlite:a.db")::open)
                .hasMessageEndingWith("Add the dependency org.xerial:sqlite-jdbc.");
    }

    @Test
    void aMissingBeanListsTheDataSources() {
        camel.getRegistry().bind("crm", Database.SQLITE.create(tmp).dataSource());

        assertThatThrownBy(() -> of(new Connection.Bean("erp")))
                .hasMessage("Connection \"main\": the Camel registry has no data source named \"erp\". It has: crm.");
    }

    @Test
    void aUrlMayReplaceADefaultButNotAnOptionThatResultsDependOn() throws SQLException {
        try (TestDatabase db = Database.POSTGRESQL.create(tmp);
                var connection = url(db.url() + "&reWriteBatchedInserts=true").open()) {
            db.execute("CREATE TABLE t (n int)");
            PreparedStatement insert = connection.prepareStatement("INSERT INTO t VALUES (?)");
            for (int i = 0; i < 2; i++) {
                insert.setInt(1, i);
                insert.addBatch();
            }

            assertThat(insert.executeBatch()).containsExactly(1, 1);
            assertThat(value(url(db.url()), "SHOW application_name")).isEqualTo("camel-etl");
            assertThat(value(url(db.url() + "&ApplicationName=a%20b"), "SHOW application_name"))
                    .isEqualTo("a b");
        }
    }

    @Test
    void mariaDbCountsTheRowsThatItFound() throws SQLException {
        try (TestDatabase db = Database.MARIADB.create(tmp);
                var connection = url(db.url() + "&USEAFFECTEDROWS=true").open()) {
            db.execute("CREATE TABLE t AS SELECT 1 n");

            assertThat(connection.createStatement().executeUpdate("UPDATE t SET n = 1"))
                    .isOne();
        }
    }

    @Test
    void aCallersTransactionIsNeverCommitted() {
        try (TestDatabase db = Database.POSTGRESQL.create(tmp)) {
            db.execute("CREATE TABLE t (who text)");
            DataSource plain = db.dataSource();
            DataSource proxy = new DelegatingDataSource(new TransactionAwareDataSourceProxy(plain));

            new TransactionTemplate(new DataSourceTransactionManager(plain)).executeWithoutResult(transaction -> {
                new JdbcTemplate(proxy).update("INSERT INTO t VALUES ('caller')");
                try (var connection = of(new Connection.Pool(proxy)).open()) {
                    connection.setAutoCommit(false);
                    connection.createStatement().execute("INSERT INTO t VALUES ('job')");
                    connection.commit();
                } catch (SQLException e) {
                    throw new AssertionError(e);
                }
                transaction.setRollbackOnly();
            });

            assertThat(db.column("SELECT who FROM t")).containsExactly("job");
        }
    }

    @Test
    void aConnectionThatMayBeInATransactionIsRefused() throws SQLException {
        try (TestDatabase db = Database.H2.create(tmp);
                var callers = db.connect()) {
            db.execute("CREATE TABLE t (n INT)");
            callers.setAutoCommit(false);
            callers.createStatement().execute("INSERT INTO t VALUES (1)");

            assertThatThrownBy(of(new Connection.Pool(new SingleConnectionDataSource(callers, true)))::open)
                    .hasMessageContaining("may be inside the caller's transaction");
            assertThat(db.count("t")).isZero();
        }
    }

    @Test
    void aPoolMayBeSetToTurnAutoCommitOff() throws SQLException {
        try (TestDatabase db = Database.H2.create(tmp);
                var pool = new HikariDataSource()) {
            pool.setJdbcUrl(db.url());
            pool.setAutoCommit(false);

            try (var connection = of(new Connection.Pool(pool)).open()) {
                assertThat(connection.getAutoCommit()).isTrue();
            }
        }
    }
}
