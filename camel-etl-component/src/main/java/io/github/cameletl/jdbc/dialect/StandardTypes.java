package io.github.cameletl.jdbc.dialect;

import io.github.cameletl.value.ColumnType;
import io.github.cameletl.value.ColumnType.Kind;
import io.github.cameletl.value.ColumnType.Trait;
import java.sql.Types;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** JDBC's and standard SQL's types, to and from ours. */
final class StandardTypes {

    /** Drivers report a size like this, or above, for a column with no limit. */
    private static final int UNLIMITED = 1_000_000_000;

    private StandardTypes() {}

    static ColumnType of(int jdbcType, String name, int reportedSize, int scale) {
        int size = reportedSize < 0 || reportedSize >= UNLIMITED ? 0 : reportedSize;
        if (name.equalsIgnoreCase("UUID")) {
            return ColumnType.of(Kind.UUID);
        }
        if (name.equalsIgnoreCase("JSON")) {
            return ColumnType.of(Kind.JSON);
        }
        return switch (jdbcType) {
            case Types.CHAR, Types.NCHAR -> sized(Kind.TEXT, size, Trait.PADDED);
            case Types.VARCHAR, Types.NVARCHAR, Types.LONGVARCHAR, Types.LONGNVARCHAR, Types.CLOB, Types.NCLOB ->
                sized(Kind.TEXT, size);
            case Types.TINYINT -> sized(Kind.INTEGER, 8);
            case Types.SMALLINT -> sized(Kind.INTEGER, 16);
            case Types.INTEGER -> sized(Kind.INTEGER, 32);
            case Types.BIGINT -> sized(Kind.INTEGER, 64);
            case Types.NUMERIC, Types.DECIMAL ->
                ColumnType.of(
                        Kind.DECIMAL,
                        size,
                        size == 0 || name.equalsIgnoreCase("DECFLOAT") ? ColumnType.ANY_SCALE : scale);
            case Types.REAL -> ColumnType.of(Kind.FLOAT);
            case Types.FLOAT, Types.DOUBLE -> ColumnType.of(Kind.DOUBLE);
            case Types.BOOLEAN, Types.BIT -> ColumnType.of(Kind.BOOLEAN);
            case Types.DATE -> ColumnType.of(Kind.DATE);
            case Types.TIME -> ColumnType.of(Kind.TIME, 0, scale);
            case Types.TIMESTAMP -> ColumnType.of(Kind.TIMESTAMP, 0, scale);
            case Types.TIMESTAMP_WITH_TIMEZONE -> ColumnType.of(Kind.INSTANT, 0, scale);
            case Types.BINARY -> sized(Kind.BINARY, size, Trait.PADDED);
            case Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB -> sized(Kind.BINARY, size);
            default -> ColumnType.of(Kind.OTHER);
        };
    }

    /** A type that has a size but no scale. */
    static ColumnType sized(Kind kind, int size, Trait... traits) {
        return ColumnType.of(kind, size, ColumnType.ANY_SCALE, traits);
    }

    static int jdbcType(Kind kind) {
        return switch (kind) {
            case TEXT, JSON, OTHER, UUID, ANY -> Types.VARCHAR;
            case INTEGER -> Types.BIGINT;
            case DECIMAL -> Types.DECIMAL;
            case FLOAT -> Types.REAL;
            case DOUBLE -> Types.DOUBLE;
            case BOOLEAN -> Types.BOOLEAN;
            case DATE -> Types.DATE;
            case TIME -> Types.TIME;
            case TIMESTAMP -> Types.TIMESTAMP;
            case INSTANT -> Types.TIMESTAMP_WITH_TIMEZONE;
            case BINARY -> Types.VARBINARY;
        };
    }

    /** Null where only text holds the values. */
    static @Nullable String ddl(ColumnType type) {
        String places = finerThanMicros(type) ? "(9)" : "(6)";
        return switch (type.kind()) {
            case TEXT, JSON, OTHER, ANY -> null;
            case INTEGER -> "BIGINT";
            case DECIMAL -> decimal(type, 38, 18);
            case FLOAT -> "REAL";
            case DOUBLE -> "DOUBLE PRECISION";
            case BOOLEAN -> "BOOLEAN";
            case DATE -> "DATE";
            case TIME -> "TIME" + places;
            case TIMESTAMP -> "TIMESTAMP" + places;
            case INSTANT -> "TIMESTAMP" + places + " WITH TIME ZONE";
            case BINARY -> "BLOB";
            case UUID -> "CHAR(36)";
        };
    }

    /** A decimal type with room for later, longer values, within the database's limits; null if there is none. */
    static @Nullable String decimal(ColumnType type, int maxDigits, int maxScale) {
        if (type.size() == 0 || type.scale() == ColumnType.ANY_SCALE) {
            return "DECIMAL(" + maxDigits + "," + maxScale + ")";
        }
        int whole = type.size() - type.scale();
        int scale = Math.max(type.scale(), Math.min(10, maxDigits - whole));
        if (scale < 0 || scale > maxScale || whole + scale > maxDigits) {
            return null;
        }
        return "DECIMAL(" + Math.min(maxDigits, Math.max(38, whole + scale + 4)) + "," + scale + ")";
    }

    /** Whether a time is known to need more than six decimal places. */
    static boolean finerThanMicros(ColumnType type) {
        return type.scale() > 6 && type.scale() != ColumnType.ANY_SCALE;
    }
}
