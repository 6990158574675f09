package io.github.cameletl.engine;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement with a {@code ?} for each parameter. */
public record Sql(String text, List<@Nullable Object> parameters) {

    /** A query's answer. */
    public record Result(List<String> columns, List<List<@Nullable Object>> rows) {}
}
