package io.github.cameletl.jdbc.dialect;

import static io.github.cameletl.jdbc.dialect.BulkSession.lines;
import static io.github.cameletl.jdbc.dialect.BulkSession.row;
import static io.github.cameletl.jdbc.dialect.BulkSession.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.cameletl.jdbc.dialect.BulkSession.Table;
import io.github.cameletl.testing.Database;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.LongStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class BulkTest {

    @TempDir
    Path tmp;

    @ParameterizedTest
    @EnumSource
    void generatedKeysComeBackInRowOrderWithNoGaps(Database kind) throws SQLException {
        try (var session = new BulkSession(kind.create(tmp))) {
            Table t = session.create("t", "id " + session.db.identity() + ", n BIGINT");
            List<Object> keys = new ArrayList<>();
            for (int size : new int[] {3, 0, 600, 1, 77}) {
                long first = keys.size() + 1L;
                keys.addAll(t.bulk().insertReturning(t.columns("n"), rows(size, i -> row(first + i)), t.column("id")));
            }
            t.bulk().insert(t.columns("n"), rows(70, i -> row(682L + i)), false);

            assertThat(keys).isEqualTo(LongStream.rangeClosed(1, 681).boxed().toList());
            assertThat(session.query("SELECT COUNT(*) FROM t WHERE id = n")).containsExactly("751");
            assertThat(t.bulk().insertReturning(List.of(), rows(2, i -> row()), t.column("id")))
                    .containsExactly(752L, 753L);
        }
    }

    @ParameterizedTest
    @EnumSource
    void anIdentityColumnTakesExplicitValues(Database kind) throws SQLException {
        try (var session = new BulkSession(kind.create(tmp))) {
            Table t = session.create("t", "id " + session.db.identity().replace("BY DEFAULT", "ALWAYS"));
            t.bulk().insert(t.columns("id"), rows(2, i -> row(10L + i)), true);
            t.insert(rows(3, i -> row(20L + i)));
            t.insert(rows(100, i -> row(100L + i)));

            assertThat(session.query("SELECT COUNT(*), MIN(id), MAX(id) FROM t"))
                    .containsExactly("105 10 199");
        }
    }

    @ParameterizedTest
    @EnumSource
    void changesSayWhetherEachRowMatchedOneRecord(Database kind) throws SQLException {
        for (String index : List.of("", ", UNIQUE (a, b)")) {
            try (var session = new BulkSession(kind.create(tmp))) {
                Table t = session.create("t", "a BIGINT, b VARCHAR(9), v BIGINT" + index);
                t.insert(rows(8, i -> row((long) i / 2, "k" + i % 2, 0L)));
                var v = t.columns("v");
                var key = t.columns("a", "b");
                Bulk bulk = t.bulk();

                // The second row changes nothing, and still counts.
                assertThat(bulk.update(v, key, List.of(row(1L, 0L, "k0"), row(0L, 0L, "k1")), false))
                        .isTrue();
                assertThat(bulk.update(v, key, List.of(row(2L, 1L, "k0"), row(2L, 9L, "k0")), false))
                        .isFalse();
                // Two records and none add up to the right total.
                assertThat(bulk.update(v, t.columns("a"), List.of(row(3L, 2L), row(3L, 9L)), false))
                        .isFalse();
                assertThat(bulk.delete(t.columns("a"), List.of(row(3L), row(9L)), false))
                        .isFalse();
                assertThat(bulk.delete(key, List.of(row(1L, "k1"), row(2L, "k1")), false))
                        .isTrue();
                assertThat(bulk.delete(key, List.of(row(0L, "k1"), row(0L, "k1")), false))
                        .isFalse();
                assertThat(bulk.update(v, key, List.of(), false)).isTrue();

                assertThat(session.query("SELECT * FROM t ORDER BY a")).containsExactly("0 k0 1", "1 k0 2", "2 k0 3");
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void updatesThatDependOnEachOtherRunInOrder(Database kind) throws SQLException {
        try (var session = new BulkSession(kind.create(tmp))) {
            Table t = session.create("t", "id BIGINT PRIMARY KEY, plain BIGINT, u BIGINT UNIQUE");
            t.insert(rows(2, i -> row((long) i, (long) i, (long) i)));
            var id = t.columns("id");
            session.connection.commit();

            // The later row frees the value too late.
            for (var where : List.of(id, t.columns("plain"))) {
                assertThatThrownBy(() ->
                                t.bulk().update(t.columns("u"), where, List.of(row(0L, 1L), row(5L, 0L)), false))
                        .isInstanceOf(SQLException.class);
                session.connection.rollback();
            }
            assertThat(t.bulk().update(t.columns("u"), id, List.of(row(7L, 0L), row(8L, 0L)), true))
                    .isTrue();
            assertThat(t.bulk().update(id, id, List.of(row(2L, 1L), row(3L, 2L)), false))
                    .isTrue();

            assertThat(session.query("SELECT id, u FROM t ORDER BY id")).containsExactly("0 8", "3 1");
        }
    }

    @ParameterizedTest
    @EnumSource
    void selectGivesEachMatchingRecordOnce(Database kind) throws SQLException {
        for (String index : List.of("", "CREATE INDEX i ON t (a, b)")) {
            try (var session = new BulkSession(kind.create(tmp))) {
                session.create("t", "a BIGINT, b VARCHAR(9)");
                session.execute(index.isEmpty() ? "DELETE FROM t" : index);
                Table t = session.table("t");
                // Every record has an identical twin.
                t.insert(rows(1400, i -> row((long) i / 2, "k" + i / 2 % 3)));

                var single = t.bulk().select(t.columns("b"), t.columns("a"), rows(1200, i -> row(i % 600 + 400L)));
                var pairs = t.bulk().select(t.columns("a"), t.columns("a", "b"), rows(1200, i -> row(i % 600L, "k0")));

                assertThat(single).hasSize(600).allMatch(record -> record.length == 1);
                assertThat(lines(pairs)).containsExactlyInAnyOrderElementsOf(lines(rows(400, i -> row(i / 2 * 3))));
                assertThat(t.bulk().select(t.columns("a"), t.columns("a"), List.of()))
                        .isEmpty();
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void aFailedCallBlamesTheRowAndLeavesNothingBehind(Database kind) throws SQLException {
        try (var session = new BulkSession(kind.create(tmp))) {
            Table t = session.create("t", "id BIGINT PRIMARY KEY");
            for (int size : new int[] {3, 9000}) {
                assertThatThrownBy(() -> t.insert(rows(size, i -> row(i == 1 ? 0L : i))))
                        .isInstanceOfSatisfying(
                                SQLException.class,
                                e -> assertThat(session.dialect.classify(e).blame())
                                        .isEqualTo(Failure.Blame.ROW));
                session.connection.rollback();
            }
            t.insert(rows(3, i -> row((long) i)));

            assertThat(session.query("SELECT id FROM t ORDER BY id")).containsExactly("0", "1", "2");
            t.bulk().close();
        }
    }

    @ParameterizedTest
    @EnumSource
    void aWideTableWithOddNamesIsWritten(Database kind) throws SQLException {
        try (var session = new BulkSession(kind.create(tmp))) {
            Table t = session.create(
                    "t",
                    "n BIGINT PRIMARY KEY"
                            + TableStatements.join(
                                    299, "", i -> ", " + session.dialect.quote("a?'\"`;" + i) + " BIGINT"));
            IntFunction<Object[]> wide = i -> Collections.nCopies(300, (long) i).toArray();
            t.insert(rows(300, wide));
            t.insert(rows(3, i -> wide.apply(300 + i)));

            assertThat(t.bulk().update(t.info().columns().subList(1, 300), t.columns("n"), rows(303, wide), false))
                    .isTrue();
        }
    }
}
