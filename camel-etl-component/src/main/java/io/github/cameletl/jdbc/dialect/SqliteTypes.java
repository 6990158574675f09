package io.github.cameletl.jdbc.dialect;

import io.github.cameletl.value.ColumnType;
import io.github.cameletl.value.ColumnType.Kind;
import io.github.cameletl.value.ColumnType.Trait;
import java.util.Locale;
import java.util.Objects;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** SQLite's declared types, to and from ours, with an eye on the affinity by which SQLite converts values. */
final class SqliteTypes {

    private static final Pattern SIZE = Pattern.compile("\\(\\s*(\\d{1,9})\\s*(?:,\\s*(\\d{1,3})\\s*)?\\)");

    /** A double keeps every decimal of this many digits. */
    private static final int DOUBLE_DIGITS = 15;

    private SqliteTypes() {}

    /** The declared type in capitals, with no size. */
    static String name(String declared) {
        return declared.replaceAll("\\(.*\\)", " ")
                .strip()
                .replaceAll("\\s+", " ")
                .toUpperCase(Locale.ROOT);
    }

    /** Only in a {@code strict} table does a column declared ANY leave its values alone. */
    static ColumnType of(String declared, boolean strict) {
        String name = name(declared);
        Matcher numbers = SIZE.matcher(declared);
        boolean sized = numbers.find();
        int size = sized ? Integer.parseInt(numbers.group(1)) : 0;
        int scale = sized ? Integer.parseInt(Objects.requireNonNullElse(numbers.group(2), "0")) : ColumnType.ANY_SCALE;
        int places = sized ? size : ColumnType.ANY_SCALE;
        return switch (name) {
            case "" -> ColumnType.ANY;
            case "ANY" -> strict ? ColumnType.ANY : byAffinity(name, size);
            case "DECIMAL", "DEC", "NUMERIC", "NUM", "NUMBER", "MONEY" ->
                ColumnType.of(Kind.DECIMAL, size, scale, Trait.STORED_AS_DOUBLE);
            case "DECIMAL_TEXT" -> ColumnType.of(Kind.DECIMAL, size, scale);
            case "BOOLEAN", "BOOL", "BIT" -> ColumnType.of(Kind.BOOLEAN);
            case "DATE" -> ColumnType.of(Kind.DATE);
            case "TIME" -> ColumnType.of(Kind.TIME, 0, places);
            case "TIMESTAMP", "DATETIME", "DATETIME2", "TIMESTAMP WITHOUT TIME ZONE" ->
                ColumnType.of(Kind.TIMESTAMP, 0, places);
            case "TIMESTAMPTZ", "TIMESTAMP WITH TIME ZONE", "DATETIMEOFFSET" -> ColumnType.of(Kind.INSTANT, 0, places);
            case "UUID" -> ColumnType.of(Kind.UUID);
            case "JSON", "JSONB" -> StandardTypes.sized(Kind.JSON, 0, Trait.NUMERIC_AFFINITY);
            case "JSON_TEXT" -> ColumnType.of(Kind.JSON);
            case "BINARY", "VARBINARY", "BYTEA" -> StandardTypes.sized(Kind.BINARY, size);
            default -> byAffinity(name, size);
        };
    }

    /** In the order of SQLite's own rules. */
    private static ColumnType byAffinity(String name, int size) {
        if (name.contains("INT")) {
            return name.contains("POINT") || name.contains("INTERVAL")
                    ? StandardTypes.sized(Kind.TEXT, 0, Trait.NUMERIC_AFFINITY)
                    : StandardTypes.sized(Kind.INTEGER, 64);
        }
        if (name.contains("CHAR") || name.contains("CLOB") || name.contains("TEXT")) {
            return StandardTypes.sized(Kind.TEXT, size);
        }
        if (name.contains("BLOB")) {
            return StandardTypes.sized(Kind.BINARY, size);
        }
        if (name.contains("REAL") || name.contains("FLOA") || name.contains("DOUB")) {
            return StandardTypes.sized(Kind.DOUBLE, 0, Trait.FINITE);
        }
        return StandardTypes.sized(Kind.TEXT, size, Trait.NUMERIC_AFFINITY);
    }

    static String ddl(ColumnType type) {
        return switch (type.kind()) {
            case TEXT, OTHER -> "TEXT";
            case INTEGER -> "INTEGER";
            // A name with TEXT in it keeps SQLite from making a double of the value.
            case DECIMAL ->
                type.has(Trait.STORED_AS_DOUBLE) || (type.size() > 0 && type.size() <= DOUBLE_DIGITS)
                        ? "DECIMAL"
                        : "DECIMAL_TEXT";
            case JSON -> "JSON_TEXT";
            case FLOAT, DOUBLE -> "REAL";
            case BOOLEAN -> "BOOLEAN";
            case DATE -> "DATE";
            case TIME -> "TIME";
            case TIMESTAMP -> "TIMESTAMP";
            case INSTANT -> "TIMESTAMPTZ";
            case BINARY -> "BLOB";
            case UUID -> "UUID";
            case ANY -> "";
        };
    }
}
