package io.github.cameletl.jdbc.dialect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.cameletl.jdbc.dialect.TableInfo.Column;
import io.github.cameletl.job.EtlException;
import io.github.cameletl.testing.Database;
import io.github.cameletl.value.ColumnType;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import org.h2.api.Trigger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class DialectCatalogTest extends DialectFixture {

    @ParameterizedTest
    @EnumSource
    void describesColumnsAndKeys(Database kind) throws SQLException {
        open(kind, "CREATE TABLE parent (a INT NOT NULL, b INT NOT NULL, PRIMARY KEY (b, a))");
        run("""
                CREATE TABLE child (id %s, email VARCHAR(40) NOT NULL UNIQUE, qty INT DEFAULT 1 CHECK (qty > 0),
                  twice INT GENERATED ALWAYS AS (qty * 2) %s, x INT DEFAULT NULL, y INT, boss BIGINT,
                  FOREIGN KEY (y, x) REFERENCES parent (b, a), FOREIGN KEY (boss) REFERENCES child (id))
                """.formatted(db.identity(), kind == Database.H2 ? "" : "STORED"));
        TableInfo child = table("child");

        assertThat(child.columns())
                .map(column -> lower(column.name() + " " + column.fill() + " " + column.nullable()))
                .containsExactly(
                        "id key false",
                        "email null false",
                        "qty default true",
                        "twice computed true",
                        "x null true",
                        "y null true",
                        "boss null true");
        assertThat(lower(child.primaryKey())).isEqualTo("[id]");
        assertThat(lower(child.uniqueKeys())).isEqualTo("[[id], [email]]");
        assertThat(lower(table("parent").primaryKey())).isEqualTo("[b, a]");
        assertThat(child.foreignKeys())
                .map(key -> lower(key.columns() + " " + key.parentColumns() + " " + key.deferred()) + key.parent())
                .containsExactlyInAnyOrder(
                        "[y, x] [b, a] false" + table("parent").sqlName(), "[boss] [id] false" + child.sqlName());
        assertThat(child.checks())
                .map(check -> check.replaceAll("[()`]", ""))
                .isEqualTo(kind == Database.H2 ? List.of() : List.of("qty > 0"));
        assertThat(child.hazard()).isNull();
        assertThat(child.otherUniqueness()).isFalse();
        assertThat(child.transactional()).isTrue();
    }

    @ParameterizedTest
    @EnumSource
    void findsATableInAnyCaseQuotedOrQualified(Database kind) throws SQLException {
        open(kind, "CREATE TABLE order_line (id INT)", "CREATE TABLE orderxline (other INT)");
        TableInfo table = table("order_line");

        assertThat(table.columns()).hasSize(1);
        for (String name : List.of("ORDER_LINE", "Order_Line", '"' + table.name() + '"', table.sqlName())) {
            assertThat(table(name)).isEqualTo(table);
        }
        assertThat(table(table.sqlName().replaceAll("[\"`]", "").toUpperCase(Locale.ROOT)))
                .isEqualTo(table);
        assertThat(lower(dialect.tableNames(connection))).isIn("[order_line, orderxline]", "[orderxline, order_line]");
    }

    @ParameterizedTest
    @EnumSource
    void oddNamesStayNames(Database kind) throws SQLException {
        open(kind);
        String name = "Ü.s\"; `DROP' %?";
        String written = '"' + name.replace("\"", "\"\"") + '"';
        run("CREATE TABLE " + dialect.quoteTable(written) + " (" + dialect.quote(name) + " INT PRIMARY KEY)");

        assertThat(table(written).name()).isEqualTo(name);
        assertThat(table(written).primaryKey()).containsExactly(name);
        assertThat(db.count(table(written).sqlName())).isZero();
    }

    @ParameterizedTest
    @EnumSource
    void aMissingTableIsNullAndLeavesTheTransactionGood(Database kind) throws SQLException {
        open(kind, "CREATE TABLE t (id INT)");
        connection.setAutoCommit(false);
        run("INSERT INTO t VALUES (1)");

        assertThat(dialect.describe(connection, "nope")).isNull();
        assertThat(dialect.describe(connection, "nowhere.t")).isNull();
        assertThat(dialect.describe(connection, "%")).isNull();

        connection.commit();
        assertThat(db.count("t")).isOne();
    }

    @ParameterizedTest
    @EnumSource(names = {"POSTGRESQL", "H2"})
    void theExactNameWinsAndATieIsRefused(Database kind) throws SQLException {
        open(kind, "CREATE TABLE \"item\" (a INT)", "CREATE TABLE \"Item\" (b INT)");

        assertThat(table("Item").name()).isEqualTo("Item");
        assertThat(table("item").name()).isEqualTo("item");
        assertThat(dialect.describe(connection, "\"ITEM\"")).isNull();
        assertThatThrownBy(() -> table("ITEM"))
                .isInstanceOf(EtlException.class)
                .hasMessageContainingAll("could mean", ".Item or ", ".item");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "a.b.c", "a.", "\"open"})
    void aMalformedNameIsRefused(String name) {
        assertThatThrownBy(() -> TableName.parse(name))
                .isInstanceOf(EtlException.class)
                .hasMessageContaining("Write table or schema.table");
    }

    @ParameterizedTest
    @EnumSource
    void viewsAndTriggersAreHazards(Database kind) throws SQLException {
        open(kind, "CREATE TABLE t (id INT)", "CREATE VIEW v AS SELECT id FROM t");
        if (kind == Database.POSTGRESQL) {
            run("CREATE FUNCTION f() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RETURN NEW; END'");
        }
        run("CREATE TRIGGER audit BEFORE INSERT ON t FOR EACH ROW "
                + switch (kind) {
                    case SQLITE -> "BEGIN SELECT 1; END";
                    case POSTGRESQL -> "EXECUTE FUNCTION f()";
                    case MARIADB -> "SET NEW.id = 1";
                    case H2 -> "CALL '" + Idle.class.getName() + "'";
                });

        assertThat(table("v").hazard()).isEqualTo("it is a view");
        assertThat(table("v").columns()).hasSize(1);
        assertThat(lower(table("t").hazard())).isEqualTo("it has the trigger \"audit\"");
    }

    @Test
    void anUnknownDatabaseIsTakenToHaveTriggersAndAGeneratorThatCannotBeMoved() throws SQLException {
        open(Database.H2);
        dialect = new StandardDialect();
        run("CREATE TABLE t (id " + db.identity() + ", v " + dialect.ddl(ColumnType.TEXT) + ")");

        assertThat(table("t").hazard()).contains("may have triggers");
        assertThat(column("t", "v").type()).isEqualTo(ColumnType.TEXT);
        assertThatThrownBy(() -> dialect.advanceGenerator(connection, table("t"), column("t", "id"), 9))
                .hasMessageContaining("past 9");
    }

    @ParameterizedTest
    @EnumSource
    void aGeneratorMovesPastExplicitIdsNeverBackAndWithoutACommit(Database kind) throws SQLException {
        open(kind);
        run("CREATE TABLE t (id " + db.identity() + ", n INT)");
        TableInfo table = table("t");
        Column id = column("t", "id");
        connection.setAutoCommit(false);

        for (long highest : new long[] {1, 500, 20, -3}) {
            run("INSERT INTO t VALUES (" + highest + ", 0)");
            dialect.advanceGenerator(connection, table, id, highest);
            run("INSERT INTO t (n) VALUES (1)");
        }

        assertThat(values("SELECT id FROM t WHERE n = 1 ORDER BY id")).containsExactly(2L, 501L, 502L, 503L);
        connection.rollback();
        assertThat(db.count("t")).isZero();
    }

    public static final class Idle implements Trigger {
        @Override
        public void fire(Connection connection, Object[] before, Object[] after) {}
    }
}
