package io.github.cameletl.jdbc.dialect;

import io.github.cameletl.jdbc.dialect.TableInfo.Column;
import java.util.Arrays;
import java.util.List;
import org.postgresql.core.Oid;

/** The binary form in which a column's values travel, in a COPY or in an array. */
enum PostgresWire {
    INT2(Oid.INT2, Oid.INT2_ARRAY),
    INT4(Oid.INT4, Oid.INT4_ARRAY),
    INT8(Oid.INT8, Oid.INT8_ARRAY),
    NUMERIC(Oid.NUMERIC, Oid.NUMERIC_ARRAY),
    FLOAT4(Oid.FLOAT4, Oid.FLOAT4_ARRAY),
    FLOAT8(Oid.FLOAT8, Oid.FLOAT8_ARRAY),
    BOOL(Oid.BOOL, Oid.BOOL_ARRAY),
    DATE(Oid.DATE, Oid.DATE_ARRAY),
    TIME(Oid.TIME, Oid.TIME_ARRAY),
    TIMESTAMP(Oid.TIMESTAMP, Oid.TIMESTAMP_ARRAY),
    TIMESTAMPTZ(Oid.TIMESTAMPTZ, Oid.TIMESTAMPTZ_ARRAY),
    BYTEA(Oid.BYTEA, Oid.BYTEA_ARRAY),
    UUID(Oid.UUID, Oid.UUID_ARRAY),
    JSONB(Oid.JSONB, Oid.JSONB_ARRAY),
    /** Any type whose binary form is its text. */
    TEXT(Oid.TEXT, Oid.TEXT_ARRAY),
    /** A type with no binary form here: it travels as text that the server parses. */
    LITERAL(Oid.TEXT, Oid.TEXT_ARRAY);

    final int oid;
    final int arrayOid;

    PostgresWire(int oid, int arrayOid) {
        this.oid = oid;
        this.arrayOid = arrayOid;
    }

    static PostgresWire of(Column column) {
        String type = column.nativeType().replace("\"", "").replace("pg_catalog.", "");
        return switch (column.type().kind()) {
            case INTEGER ->
                switch (type) {
                    case "int2", "smallint" -> INT2;
                    case "int4", "integer" -> INT4;
                    case "int8", "bigint" -> INT8;
                    default -> LITERAL;
                };
            case DECIMAL -> NUMERIC.named(type, "numeric");
            case FLOAT -> FLOAT4.named(type, "float4", "real");
            case DOUBLE -> FLOAT8.named(type, "float8", "double precision");
            case BOOLEAN -> BOOL.named(type, "bool", "boolean");
            case DATE -> DATE.named(type, "date");
            case TIME -> TIME.named(type, "time", "time without time zone");
            case TIMESTAMP -> TIMESTAMP.named(type, "timestamp", "timestamp without time zone");
            case INSTANT -> TIMESTAMPTZ.named(type, "timestamptz", "timestamp with time zone");
            case BINARY -> BYTEA.named(type, "bytea");
            case UUID -> UUID.named(type, "uuid");
            case JSON -> type.equals("jsonb") ? JSONB : TEXT.named(type, "json");
            case TEXT ->
                column.type().choices().isEmpty() && !type.endsWith(".citext")
                        ? TEXT.named(type, "text", "varchar", "character varying", "bpchar", "citext")
                        : TEXT;
            case OTHER, ANY -> LITERAL;
        };
    }

    /** A kind can stand for other types too, such as money or oid, whose binary forms differ. */
    private PostgresWire named(String type, String... names) {
        return Arrays.asList(names).contains(type) ? this : LITERAL;
    }

    static PostgresWire[] of(List<Column> columns) {
        return columns.stream().map(PostgresWire::of).toArray(PostgresWire[]::new);
    }
}
