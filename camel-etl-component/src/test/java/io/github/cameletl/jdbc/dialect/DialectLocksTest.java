package io.github.cameletl.jdbc.dialect;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.cameletl.jdbc.dialect.Dialect.Undo;
import io.github.cameletl.testing.Database;
import io.github.cameletl.testing.TestDatabase;
import java.io.BufferedReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class DialectLocksTest extends DialectFixture {

    @ParameterizedTest
    @EnumSource
    void aLockHasOneHolderForEachNameAndDatabase(Database kind) throws SQLException {
        open(kind);
        String name = "job ".repeat(100);
        try (Connection other = db.connect();
                TestDatabase second = kind.create(tmp);
                Connection elsewhere = second.connect()) {
            try (Undo held = dialect.tryLock(connection, name)) {
                assertThat(held).isNotNull();
                assertThat(isFree(other, name)).isFalse();
                assertThat(isFree(other, name.toUpperCase(Locale.ROOT))).isTrue();
                assertThat(isFree(elsewhere, name)).isTrue();
            }
            assertThat(isFree(other, name)).isTrue();
        }
    }

    @ParameterizedTest
    @EnumSource
    void aLockOutlastsTransactionsAndCanBeClosedAfterItsConnection(Database kind) throws SQLException {
        open(kind);
        connection.setAutoCommit(false);
        try (Connection other = db.connect();
                Undo unused = dialect.tryLock(connection, "job")) {
            connection.rollback();
            assertThat(isFree(other, "job")).isFalse();
            connection.close();
        }
    }

    @Test
    void anInMemoryDatabaseLocksWithinTheProcess() throws SQLException {
        try (Connection memory = DriverManager.getConnection("jdbc:sqlite::memory:")) {
            dialect = Dialect.of(memory);
            try (Undo unused = dialect.tryLock(memory, "job")) {
                assertThat(isFree(memory, "job")).isFalse();
            }
            assertThat(isFree(memory, "job")).isTrue();
        }
    }

    @Test
    void aFileLockHoldsAgainstAnotherProcessAndDiesWithItsOwn() throws Exception {
        open(Database.SQLITE);
        Path file = Path.of(db.url().substring("jdbc:sqlite:".length()));
        Path link = Files.createSymbolicLink(tmp.resolve("link.db"), file);
        Process child = null;
        try (Undo unused = dialect.tryLock(connection, "ours")) {
            // Neither a refusal nor the release of another lock may drop ours.
            assertThat(isFree(connection, "ours")).isFalse();
            assertThat(isFree(connection, "theirs")).isTrue();

            String java = ProcessHandle.current().info().command().orElseThrow();
            String classes = System.getProperty("java.class.path");
            child = new ProcessBuilder(java, "-cp", classes, Holder.class.getName(), "jdbc:sqlite:" + link).start();
            BufferedReader output = child.inputReader(StandardCharsets.UTF_8);
            assertThat(output.readLine()).isEqualTo("ours refused, theirs taken");
            assertThat(isFree(connection, "theirs")).isFalse();
        } finally {
            if (child != null) {
                child.destroyForcibly().waitFor();
            }
        }
        assertThat(isFree(connection, "theirs")).isTrue();
    }

    private boolean isFree(Connection on, String name) throws SQLException {
        try (Undo lock = dialect.tryLock(on, name)) {
            return lock != null;
        }
    }

    static final class Holder {
        public static void main(String[] args) throws Exception {
            try (Connection connection = DriverManager.getConnection(args[0])) {
                System.out.println("ours " + attempt(connection, "ours") + ", theirs " + attempt(connection, "theirs"));
                System.in.readAllBytes();
            }
        }

        private static String attempt(Connection connection, String name) throws SQLException {
            return Dialect.of(connection).tryLock(connection, name) == null ? "refused" : "taken";
        }
    }
}
