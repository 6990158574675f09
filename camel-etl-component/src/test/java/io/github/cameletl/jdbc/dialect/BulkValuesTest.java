package io.github.cameletl.jdbc.dialect;

import static io.github.cameletl.jdbc.dialect.BulkSession.lines;
import static io.github.cameletl.jdbc.dialect.BulkSession.row;
import static io.github.cameletl.jdbc.dialect.BulkSession.rows;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.cameletl.jdbc.dialect.BulkSession.Table;
import io.github.cameletl.jdbc.dialect.TableInfo.Column;
import io.github.cameletl.testing.Database;
import java.nio.file.Path;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Every kind of value, sent in bulk to one table and one statement at a time to its twin. */
class BulkValuesTest {

    private static final String COMMON = "VARCHAR(900);CHAR(5);SMALLINT;INTEGER;BIGINT;DECIMAL(12,2);DECIMAL(38,9);"
            + "DECIMAL(5,0);DOUBLE PRECISION;BOOLEAN;DATE;TIME(6);UUID;JSON;";
    private static final String POSTGRES =
            COMMON + "text;numeric;real;timestamp;timestamptz;bytea;jsonb;citext;mood;code";

    private static final String MARIADB = COMMON + "TEXT;FLOAT;DATETIME(6);TIMESTAMP(6) NULL;BLOB;BIGINT UNSIGNED;"
            + "DECIMAL(65,30);BIT(1);ENUM('2','1','é');VARCHAR(900) COLLATE utf8mb4_bin";

    /** Sizes on both sides of each switch from one kind of statement to another. */
    private static final int[] SIZES = {1, 2, 7, 15, 16, 530};

    @TempDir
    Path tmp;

    static Stream<Arguments> tables() {
        return Stream.of(
                Arguments.of(Database.SQLITE, COMMON + "TEXT;TIMESTAMP;TIMESTAMPTZ;BLOB", ""),
                Arguments.of(Database.H2, COMMON + "REAL;TIMESTAMP;TIMESTAMP WITH TIME ZONE;VARBINARY", ""),
                Arguments.of(Database.POSTGRESQL, POSTGRES, ""),
                Arguments.of(Database.POSTGRESQL, POSTGRES + ";interval;text[]", ""),
                Arguments.of(Database.MARIADB, MARIADB, ""),
                Arguments.of(Database.MARIADB, MARIADB, "&useBulkStmtsForInserts=false"),
                Arguments.of(Database.MARIADB, MARIADB, "&useBulkStmtsForInserts=false&useServerPrepStmts=false"));
    }

    @ParameterizedTest
    @MethodSource("tables")
    void bulkStoresAndFindsWhatSingleStatementsDo(Database kind, String types, String options) throws SQLException {
        try (var session = new BulkSession(kind.create(tmp), options)) {
            if (kind == Database.POSTGRESQL) {
                session.execute(
                        "CREATE EXTENSION citext",
                        "CREATE TYPE mood AS ENUM ('sad', 'a\\b', 'é')",
                        "CREATE DOMAIN code AS varchar(3)");
            }
            List<String> each = List.of(types.split(";"));
            String ddl =
                    "id BIGINT PRIMARY KEY" + TableStatements.join(each.size(), "", i -> ", c" + i + " " + each.get(i));
            Table many = session.create("many", ddl);
            Table twin = session.create("twin", ddl);
            var values = new ExtremeValues(7, kind == Database.POSTGRESQL);

            List<Object[]> inserted = insert(many, twin, values);
            assertThat(contents(session, many)).hasSameSizeAs(inserted).isEqualTo(contents(session, twin));
            selectByEachColumn(session, many, inserted);

            update(many, twin, values);
            assertThat(contents(session, many)).isEqualTo(contents(session, twin));
        }
    }

    private static List<Object[]> insert(Table many, Table twin, ExtremeValues values) throws SQLException {
        List<Column> columns = many.info().columns();
        List<Object[]> all = new ArrayList<>();
        for (int size : SIZES) {
            List<Object[]> rows =
                    rows(size, i -> columns.stream().map(values::next).toArray());
            for (Object[] row : rows) {
                row[0] = (long) all.size();
                all.add(row);
                twin.bulk().insert(twin.info().columns(), Collections.singletonList(row), true);
            }
            many.insert(rows);
        }
        return all;
    }

    private static void update(Table many, Table twin, ExtremeValues values) throws SQLException {
        List<Column> set =
                many.info().columns().subList(1, many.info().columns().size());
        // Twice, since a statement may keep the types of its first values.
        for (int round = 0; round < 2; round++) {
            int first = 0;
            for (int size : SIZES) {
                long from = first;
                List<Object[]> rows = rows(
                        size,
                        i -> Stream.concat(set.stream().map(values::next), Stream.of(from + i))
                                .toArray());
                assertThat(many.bulk().update(set, many.columns("id"), rows, false))
                        .isTrue();
                for (Object[] row : rows) {
                    twin.bulk().update(set, twin.columns("id"), Collections.singletonList(row), true);
                }
                first += size;
            }
        }
    }

    private static void selectByEachColumn(BulkSession session, Table table, List<Object[]> stored)
            throws SQLException {
        List<Column> columns = table.info().columns();
        for (int c = 0; c < columns.size(); c++) {
            Column column = columns.get(c);
            if (column.nativeType().equals("json")) {
                continue; // PostgreSQL cannot compare it.
            }
            int index = c;
            List<Object[]> keys = stored.stream()
                    .filter(row -> row[index] != null)
                    .limit(6)
                    .map(row -> row(row[index]))
                    .toList();
            Set<String> expected = new HashSet<>();
            for (Object[] key : keys) {
                expected.addAll(lines(read(session, table, table.columns("id"), column, key[0])));
            }
            assertThat(lines(table.bulk().select(table.columns("id"), List.of(column), keys)))
                    .as("by %s", column)
                    .isNotEmpty()
                    .containsExactlyInAnyOrderElementsOf(expected);
        }
    }

    private static List<String> contents(BulkSession session, Table table) throws SQLException {
        return lines(read(session, table, table.info().columns(), null, null));
    }

    private static List<Object[]> read(BulkSession session, Table table, List<Column> wanted, Column where, Object key)
            throws SQLException {
        var sql = new TableStatements(session.dialect, session.connection, table.info());
        try (PreparedStatement query = session.connection.prepareStatement(
                "SELECT " + sql.names(wanted) + " FROM " + table.info().sqlName()
                        + (where == null ? "" : " WHERE " + sql.name(where) + " = ?") + " ORDER BY id")) {
            if (where != null) {
                session.dialect.bind(query, 1, where.type(), key);
            }
            return sql.read(query.executeQuery(), wanted);
        }
    }
}
