package io.github.cameletl.jdbc;

import io.github.cameletl.jdbc.dialect.Dialect;
import io.github.cameletl.jdbc.dialect.TableInfo;
import io.github.cameletl.jdbc.dialect.TableInfo.Column;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Columns that find a record, and how far Java can compare their values as the database does. */
final class Key {

    final List<Column> columns;
    /** Whether two keys that differ in Java differ in the database too. */
    final boolean exact;
    /** Whether the database lets no two records share a key. */
    final boolean unique;

    Key(Session session, TableInfo table, List<Column> columns) {
        this.columns = columns;
        List<String> names = columns.stream().map(Column::name).toList();
        unique = table.isUnique(names);
        exact = columns.stream().allMatch(column -> switch (column.type().kind()) {
            case INTEGER, DECIMAL, BOOLEAN, DATE, UUID -> true;
            case TEXT -> session.read(link -> link.dialect.comparesExactly(link.connection, table, column));
            case TIME, TIMESTAMP, INSTANT, BINARY -> session.is(Dialect.Product.POSTGRESQL);
            default -> false;
        });
    }

    /** What to keep in a map for the key that starts at {@code from}. */
    Object of(@Nullable Object[] values, int from) {
        if (columns.size() == 1) {
            return comparable(values[from]);
        }
        List<Object> parts = new ArrayList<>(columns.size());
        for (int i = 0; i < columns.size(); i++) {
            parts.add(comparable(values[from + i]));
        }
        return parts;
    }

    private static Object comparable(@Nullable Object value) {
        if (value instanceof BigDecimal number) {
            return number.stripTrailingZeros();
        }
        return value instanceof byte[] bytes ? ByteBuffer.wrap(bytes) : Objects.requireNonNull(value);
    }
}
