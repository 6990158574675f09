package io.github.cameletl.origin;

import io.github.cameletl.engine.Fields;
import io.github.cameletl.engine.Row;
import io.github.cameletl.engine.Rows;
import io.github.cameletl.format.Header;
import io.github.cameletl.format.Ragged;
import io.github.cameletl.job.EtlException;
import io.github.cameletl.job.Format;
import io.github.cameletl.value.BadValue;
import io.github.cameletl.value.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Rows that an application hands over as maps or as lists. Maps add a field whenever they bring a new key. */
final class ObjectRows implements Rows {

    private final String name;
    private final Iterator<?> items;
    private final Format format;
    private final Map<String, Integer> fields = new LinkedHashMap<>();
    private long item;
    private boolean lists;

    ObjectRows(String name, Iterator<?> items, Format format) {
        this.name = name;
        this.items = items;
        this.format = format;
        format.columns().forEach(this::column);
    }

    @Override
    public Fields fields() {
        return Fields.untyped(List.copyOf(fields.keySet()));
    }

    @Override
    public @Nullable Row next() {
        if (!items.hasNext()) {
            return null;
        }
        Object next = items.next();
        next = next instanceof Object[] array ? Arrays.asList(array) : next;
        if (++item == 1 && next instanceof List<?> first) {
            lists = true;
            (format.header() ? header(first) : Header.absent(first.size(), format)).forEach(this::column);
            if (format.header()) {
                return next();
            }
        }
        if (lists && next instanceof List<?> list) {
            return row(list);
        }
        if (!lists && next instanceof Map<?, ?> map) {
            return row(map);
        }
        throw new EtlException(where() + " is "
                + (next == null ? "null" : "a " + next.getClass().getName())
                + ". Rows must be all maps or all lists; convert the body first.");
    }

    private List<String> header(List<?> cells) {
        if (!cells.stream().allMatch(cell -> cell == null || cell instanceof String)) {
            throw new EtlException(
                    where()
                            + " should hold the field names, and holds values that are not text. If it is data, set \"header\" to false.");
        }
        return Header.names(
                cells.stream().map(cell -> Objects.toString(cell, "")).toList(), format, where());
    }

    private Row row(Map<?, ?> map) {
        map.keySet().forEach(key -> column(String.valueOf(key)));
        @Nullable Object[] values = new Object[fields.size()];
        map.forEach((key, object) -> values[column(String.valueOf(key))] = value(object));
        return new Row(0, values, null);
    }

    private Row row(List<?> list) {
        List<@Nullable Object> values = new ArrayList<>();
        list.forEach(cell -> values.add(value(cell)));
        return new Row(
                0,
                Arrays.copyOf(values.toArray(), fields.size()),
                values.size() == fields.size() ? null : Ragged.fault(values, fields.size()));
    }

    private @Nullable Object value(@Nullable Object object) {
        try {
            return object != null && object.equals(format.nullText()) ? null : Values.of(object);
        } catch (BadValue e) {
            // No reject could keep such an object, so its replay would load a null.
            throw new EtlException(where() + ": " + e.getMessage(), e);
        }
    }

    private int column(String field) {
        int column = fields.computeIfAbsent(field, added -> fields.size());
        if (column >= Fields.LIMIT) {
            throw new EtlException(
                    where() + " brings the fields to more than " + Fields.LIMIT + ", which is the limit.");
        }
        return column;
    }

    private String where() {
        return "Item " + item + " of " + name;
    }

    @Override
    public void close() {}
}
