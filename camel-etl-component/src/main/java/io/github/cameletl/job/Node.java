package io.github.cameletl.job;

import java.util.List;
import java.util.Map;

/** A value in a YAML file, with no type but its shape: what a text means is up to the key that holds it. */
sealed interface Node {

    /**
     * A text, exactly as written.
     *
     * @param plain it has no quotes, so it may be a word such as {@code null}
     * @param line the line on which the text itself starts
     * @param joined YAML has made one line out of several
     */
    record Text(String value, boolean plain, int line, boolean joined) implements Node {}

    record Items(List<Item> items) implements Node {}

    record Item(Place place, Node value) {}

    record Table(Map<String, Entry> entries) implements Node {}
}
