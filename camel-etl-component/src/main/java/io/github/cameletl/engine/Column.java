package io.github.cameletl.engine;

import io.github.cameletl.value.ColumnType;

/**
 * A column of a destination.
 *
 * @param required whether the destination refuses null
 */
public record Column(String name, ColumnType type, boolean required, Fill fill) {

    static Column of(String name, ColumnType type) {
        return new Column(name, type, false, Fill.NULL);
    }
}
