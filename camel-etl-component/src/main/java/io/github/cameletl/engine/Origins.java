package io.github.cameletl.engine;

import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Opens a job's origin. */
public interface Origins {

    /**
     * Opens the origin; a query's tokens are bound, and a path's are filled in.
     *
     * @param range limits a query
     */
    RowSource open(Function<String, @Nullable Object> tokens, @Nullable Range range);

    /** Changes when the origin's content does; null where there is no cheap way to tell. */
    @Nullable
    String stamp();

    sealed interface Range {}

    /** Rows whose column has at least this value, or none. */
    record From(String column, Object value) implements Range {}

    /** Rows in the order of a unique key, after the given values if there are any. */
    record After(List<String> key, List<@Nullable Object> values) implements Range {}
}
