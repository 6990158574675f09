package io.github.cameletl.job;

import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Fills one destination column.
 *
 * @param values a picklist that translates the source's text; a value that it lacks rejects the row unless there is
 *     a fallback
 * @param fallback stands in for a null value, a missing xref, a failed lookup or a value that the picklist lacks
 * @param dateFormat replaces the origin's pattern for this column
 */
public record Mapping(
        String column,
        Source source,
        Map<String, Source.Constant> values,
        Source.@Nullable Constant fallback,
        @Nullable String dateFormat,
        Set<Option> options) {

    public Mapping {
        values = Map.copyOf(values);
        options = Set.copyOf(options);
    }

    public static Mapping link(String column, String field) {
        return new Mapping(column, new Source.Field(field), Map.of(), null, null, Set.of());
    }

    public boolean has(Option option) {
        return options.contains(option);
    }

    public enum Option {
        /** Written by an insert and left alone by an update. */
        INSERT_ONLY,
        /** Written by an update, but no reason for one under "only if different". */
        NO_COMPARE,
        SKIP_IF_BLANK,
        /** Allows losing decimals, or the finer part of a time. */
        ROUND,
        /** Allows cutting text to the column's length. */
        TRUNCATE,
        STRIP_NUL,
        /** Takes a date of all zeros as null. */
        ZERO_DATE_AS_NULL
    }
}
