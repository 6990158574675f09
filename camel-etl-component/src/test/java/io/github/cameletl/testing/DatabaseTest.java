package io.github.cameletl.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class DatabaseTest {

    @TempDir
    Path tmp;

    @ParameterizedTest
    @EnumSource
    void eachDatabaseIsFreshAndGeneratesKeys(Database kind) throws SQLException {
        try (TestDatabase first = kind.create(tmp);
                TestDatabase second = kind.create(tmp)) {
            String table = "CREATE TABLE t (id " + first.identity() + ", name VARCHAR(9))";
            first.execute(table, "INSERT INTO t (name) VALUES ('a')");
            second.execute(table);
            second.dataSource().getConnection().close();

            assertThat(first.rows("SELECT id, name FROM t")).containsExactly(List.of("1", "a"));
            assertThat(second.count("t")).isZero();
        }
    }

    @Test
    void aCrashedPostgresComesBackWithWhatWasCommitted() throws SQLException {
        try (PostgresServer server = PostgresServer.dedicated(tmp);
                TestDatabase db = server.create();
                var connection = db.connect()) {
            db.execute("CREATE TABLE t (n INT)", "INSERT INTO t VALUES (1)");

            server.restart();

            assertThat(connection.isValid(5)).isFalse();
            assertThat(db.count("t")).isOne();
        }
    }
}
