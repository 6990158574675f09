package io.github.cameletl.engine;

import io.github.cameletl.job.Mapping;
import io.github.cameletl.job.Mapping.Option;
import io.github.cameletl.job.Source;
import io.github.cameletl.value.BadValue;
import io.github.cameletl.value.Codec;
import io.github.cameletl.value.Json;
import io.github.cameletl.value.Values;
import org.jspecify.annotations.Nullable;

/** How one column of a stage gets its value. Early cells are shared with the reader's thread, and keep no state. */
final class Cell {

    final Column column;
    final Mapping mapping;
    private final Getter getter;
    private final Codec codec;
    private final Codec constants;
    private final boolean omitBlank;

    /** @param constants converts what the job itself spells out, which does not follow the origin's locale */
    Cell(Column column, Mapping mapping, Getter getter, Codec codec, Codec constants, boolean omitBlank) {
        this.column = column;
        this.mapping = mapping;
        this.getter = getter;
        this.codec = codec;
        this.constants = constants;
        this.omitBlank = omitBlank;
    }

    boolean isEarly() {
        return getter instanceof Early;
    }

    /** The value, or the fault that the row will meet when it comes to this cell; null for a late cell. */
    @Nullable
    Object early(Row row, long number) {
        try {
            return getter instanceof Early early ? convert(early.get(row, number)) : null;
        } catch (RowFault fault) {
            return fault;
        }
    }

    /** The value of a cell that is not early. */
    @Nullable
    Object late(RowState row) {
        try {
            // Once a script has sent the row elsewhere, the stage's other mappings have no say.
            Object raw = row.redirected() ? null : ((Late) getter).get(row);
            return row.redirected() ? null : convert(raw);
        } catch (BadValue e) {
            throw new RowFault(column.name(), String.valueOf(e.getMessage()));
        } catch (RowFault fault) {
            throw fault.column() == null ? new RowFault(column.name(), fault.reason()) : fault;
        }
    }

    private @Nullable Object convert(@Nullable Object raw) {
        Object value;
        try {
            value = translate(raw);
        } catch (BadValue e) {
            throw new RowFault(column.name(), String.valueOf(e.getMessage()));
        }
        boolean omit = (value == null && column.fill() == Fill.KEY) || (omitBlank && Values.isBlank(value));
        return omit ? Destination.OMIT : value;
    }

    private @Nullable Object translate(@Nullable Object raw) {
        Source.Constant fallback = mapping.fallback();
        if (raw instanceof Missing missing) {
            if (fallback == null && !mapping.has(Option.SKIP_IF_BLANK)) {
                throw new BadValue(missing.reason() + " Add it, or give the mapping a \"default\".");
            }
            return fallback == null ? null : constants.convert(fallback.value());
        }
        if (!mapping.values().isEmpty()) {
            Source.Constant choice = mapping.values().get(raw == null ? "" : Values.text(raw));
            if (choice != null) {
                return constants.convert(choice.value());
            }
            if (!Values.isBlank(raw) && raw != null) {
                return translate(new Missing(quote(raw) + " is not among the mapping's \"values\"."));
            }
        }
        Object value = codec.convert(raw);
        return value == null && fallback != null ? constants.convert(fallback.value()) : value;
    }

    /** A value as a message shows it. */
    static String quote(Object value) {
        String text = Values.text(value);
        return Json.write(text.length() > 60 ? text.substring(0, 57) + "..." : text);
    }

    sealed interface Getter {}

    /** Needs only the origin row. */
    @FunctionalInterface
    non-sealed interface Early extends Getter {
        @Nullable
        Object get(Row row, long number);
    }

    /** Needs a script, a database or an earlier stage. */
    @FunctionalInterface
    non-sealed interface Late extends Getter {
        @Nullable
        Object get(RowState row);
    }

    /** What a getter gives when it has looked and found nothing. */
    record Missing(String reason) {}
}
