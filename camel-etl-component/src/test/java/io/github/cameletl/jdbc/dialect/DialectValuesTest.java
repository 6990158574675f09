package io.github.cameletl.jdbc.dialect;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.cameletl.jdbc.dialect.TableInfo.Column;
import io.github.cameletl.testing.Database;
import io.github.cameletl.value.Codec;
import io.github.cameletl.value.ColumnType;
import io.github.cameletl.value.ColumnType.Kind;
import io.github.cameletl.value.Values;
import java.math.BigDecimal;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class DialectValuesTest extends DialectFixture {

    /** Tokyo's clocks skipped this hour, and the Gregorian reform skipped this day. */
    private static final LocalDateTime IN_GAP = LocalDateTime.parse("1950-05-07T00:30:00.000001");

    private static final LocalDateTime IN_REFORM = LocalDateTime.parse("1582-10-10T12:00");

    private static final Map<ColumnType, List<Object>> EXTREMES = Map.ofEntries(
            Map.entry(
                    ColumnType.TEXT,
                    List.of("", " a ", "00501", "Köln 東京 😀", "'\"\\;--\r\n\t?", "NULL", "x".repeat(70_000))),
            Map.entry(ColumnType.of(Kind.INTEGER), List.of(0L, Long.MIN_VALUE, Long.MAX_VALUE, 9007199254740993L)),
            Map.entry(ColumnType.of(Kind.DECIMAL, 12, 6), decimals("0", "5", "0.004321", "-999999.999999")),
            Map.entry(ColumnType.of(Kind.DECIMAL, 19, 2), decimals("12345678901234567.89", "19.90", "-0.01")),
            Map.entry(ColumnType.of(Kind.DECIMAL, 90, 40), decimals("9".repeat(50) + "." + "1".repeat(40))),
            Map.entry(ColumnType.of(Kind.DECIMAL), decimals("0.000000000000000001", "12345678901234567890")),
            Map.entry(ColumnType.of(Kind.FLOAT), List.of(0.1f, 1.2345678f, Float.MAX_VALUE, Float.MIN_NORMAL)),
            Map.entry(ColumnType.of(Kind.DOUBLE), List.of(0.1 + 0.2, 1e22, 5.0, -Double.MAX_VALUE, Double.MIN_VALUE)),
            Map.entry(ColumnType.of(Kind.BOOLEAN), List.of(true, false)),
            Map.entry(
                    ColumnType.of(Kind.DATE),
                    List.of(
                            LocalDate.of(1, 1, 1),
                            LocalDate.of(7, 5, 1),
                            IN_REFORM.toLocalDate(),
                            IN_GAP.toLocalDate(),
                            LocalDate.of(9999, 12, 31))),
            Map.entry(ColumnType.of(Kind.TIME), List.of(LocalTime.MIDNIGHT, LocalTime.parse("23:59:59.999999"))),
            Map.entry(
                    ColumnType.of(Kind.TIMESTAMP),
                    timestamps().map(Object.class::cast).toList()),
            Map.entry(ColumnType.of(Kind.TIMESTAMP, 0, 9), List.of(IN_GAP.withNano(123456789))),
            Map.entry(
                    ColumnType.of(Kind.INSTANT),
                    timestamps()
                            .<Object>map(time -> time.atOffset(ZoneOffset.UTC))
                            .toList()),
            Map.entry(ColumnType.of(Kind.BINARY), List.of(new byte[0], new byte[] {0, -1, '\\', '\'', -128})),
            Map.entry(ColumnType.of(Kind.UUID), List.of(new UUID(0, 0), new UUID(0x0123456789ab4defL, -2))),
            Map.entry(ColumnType.of(Kind.JSON), List.of("{\"b\":[1.50,null],\"a\":\"é\"}", "1.0", "\"text\"")),
            Map.entry(ColumnType.of(Kind.OTHER), List.of("{1,2}", "007")));

    private static List<Object> decimals(String... texts) {
        return Stream.of(texts).<Object>map(BigDecimal::new).toList();
    }

    private static Stream<LocalDateTime> timestamps() {
        return Stream.of(
                IN_GAP,
                IN_REFORM,
                LocalDateTime.parse("0001-01-01T00:00"),
                LocalDateTime.parse("1970-01-01T00:00"),
                LocalDateTime.parse("2025-07-01T09:00:00.123456"),
                LocalDateTime.parse("9999-12-31T23:59:59.999999"));
    }

    @ParameterizedTest
    @EnumSource
    void aCreatedColumnGivesBackTheExtremesOfItsType(Database kind) throws SQLException {
        open(kind);
        SoftAssertions softly = new SoftAssertions();
        for (Map.Entry<ColumnType, List<Object>> entry : EXTREMES.entrySet()) {
            ColumnType type = create("t", dialect.ddl(entry.getKey()));
            Codec original = Codec.of(entry.getKey());
            for (Object value : entry.getValue()) {
                Object back = roundTrip("t", type, value);
                softly.assertThat(Values.same(back, Codec.of(type).convert(value)))
                        .as("%s came back as %s", value, back)
                        .isTrue();
                softly.assertThat(Values.same(original.convert(back), value))
                        .as("%s was kept as %s", value, back)
                        .isTrue();
                Object queried = values("SELECT v FROM t").get(0);
                softly.assertThat(Values.same(original.convert(queried), value))
                        .as("a query read %s as %s", value, queried)
                        .isTrue();
            }
            softly.assertThat(roundTrip("t", type, null)).isNull();
        }
        softly.assertAll();
    }

    @ParameterizedTest
    @EnumSource
    void aCreatedDecimalHasRoomForLaterLongerValues(Database kind) throws SQLException {
        open(kind);
        ColumnType type = create("t", dialect.ddl(ColumnType.of(Kind.DECIMAL, 3, 1)));
        assertThat((BigDecimal) roundTrip("t", type, "123456789.12345")).isEqualByComparingTo("123456789.12345");
    }

    @ParameterizedTest
    @EnumSource
    void declaredTypesGiveTheirLimitsToTablesAndQueries(Database kind) throws SQLException {
        open(kind, "CREATE TABLE t (a VARCHAR(4), b DECIMAL(12,6), c DATE, d TIME(3), e BIGINT)");
        assertThat(table("t").columns())
                .map(Column::type)
                .map(type -> type.kind() + " " + type.size() + (type.scale() > 9 ? "" : "," + type.scale()))
                .containsExactly("TEXT 4", "DECIMAL 12,6", "DATE 0", "TIME 0,3", "INTEGER 64");
        try (PreparedStatement query = connection.prepareStatement("SELECT * FROM t");
                ResultSet none = query.executeQuery()) {
            for (int i = 2; i <= 5; i++) {
                assertThat(dialect.typeOf(none.getMetaData(), i))
                        .isEqualTo(table("t").columns().get(i - 1).type());
            }
        }
        run("INSERT INTO t (b) VALUES (5), (0.004321)");
        assertThat(values("SELECT b FROM t ORDER BY b")).isEqualTo(decimals("0.004321", "5.000000"));
    }

    @ParameterizedTest
    @EnumSource
    void paddedTextReadsAsItWasWritten(Database kind) throws SQLException {
        open(kind);
        assertThat(roundTrip("t", create("t", "CHAR(5)"), " ab")).isEqualTo(" ab");
    }

    @ParameterizedTest
    @EnumSource
    void exactTextTellsCaseAccentsAndTrailingSpacesApart(Database kind) throws SQLException {
        open(kind);
        run("CREATE TABLE t (k " + dialect.exactText(200) + " NOT NULL PRIMARY KEY, v " + dialect.exactText(0) + ")");
        run("INSERT INTO t VALUES ('e', 'e'), ('E', 'E'), ('é', 'é'), ('e ', 'e '), ('😀', ''), ('😁', '')");
        assertThat(values("SELECT k FROM t WHERE k = 'e' OR v = 'e'")).containsExactly("e");
    }

    @ParameterizedTest
    @EnumSource
    void untypedTextIsTakenAsALiteralWouldBe(Database kind) throws SQLException {
        open(kind, "CREATE TABLE t (n INT, d DATE)", "INSERT INTO t VALUES (7, '2020-06-01')");
        try (PreparedStatement query = connection.prepareStatement("SELECT n FROM t WHERE n = ? AND d = ? AND d = ?")) {
            dialect.bind(query, 1, ColumnType.ANY, "7");
            dialect.bind(query, 2, ColumnType.ANY, "2020-06-01");
            dialect.bind(query, 3, ColumnType.ANY, LocalDate.of(2020, 6, 1));
            assertThat(Queries.list(query.executeQuery(), row -> dialect.read(row, 1, ColumnType.ANY)))
                    .containsExactly(7L);
        }
    }

    @ParameterizedTest
    @EnumSource
    void expressionsAreReadAsValues(Database kind) throws SQLException {
        open(kind, "CREATE TABLE t (n INT)", "INSERT INTO t VALUES (7)");
        assertThat(values("SELECT COUNT(*), MAX(n) + 1, 'a', NULL FROM t")).containsExactly(1L, 8L, "a", null);
    }
}
