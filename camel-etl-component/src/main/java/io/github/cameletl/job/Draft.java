package io.github.cameletl.job;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What all builders share: which keys were given, and where. Checks name the keys of the job file, which are also the
 * names of the builders' methods.
 */
abstract class Draft {

    private final Map<String, Object> given = new LinkedHashMap<>();
    private Map<String, Place> written = Map.of();
    private Place place;

    Draft(Place place) {
        this.place = place;
    }

    /** Ties this draft to the part of a file that describes it. */
    final void locate(Place start, Map<String, Place> keys) {
        place = start;
        written = keys;
    }

    final Place place() {
        return place;
    }

    final Place at(String key) {
        return written.getOrDefault(key, place);
    }

    /** Notes that a key was given. A text that is noted must not be blank. */
    final <T> T give(String key, T value) {
        given.put(key, Objects.requireNonNull(value, key));
        return value;
    }

    final boolean has(String key) {
        return given.containsKey(key);
    }

    /** Whether none of the keys was so much as tried. One with a bad value is not also reported as missing. */
    final boolean lacks(String... keys) {
        for (String key : keys) {
            if (has(key) || written.containsKey(key)) {
                return false;
            }
        }
        return true;
    }

    final void checkNoneBlank(Problems problems) {
        for (Map.Entry<String, Object> entry : given.entrySet()) {
            if (entry.getValue() instanceof String text && text.isBlank()) {
                problems.add(at(entry.getKey()), "'" + entry.getKey() + "' is blank. Give it a value.");
            }
        }
    }

    final void checkAtMostOne(Problems problems, List<String> keys) {
        String first = null;
        for (String key : given.keySet()) {
            if (!keys.contains(key)) {
                continue;
            }
            if (first == null) {
                first = key;
            } else {
                problems.add(at(key), "'" + key + "' cannot stand beside '" + first + "'. Keep one of them.");
            }
        }
    }

    /** Refuses those of the keys that were given, as making no sense for {@code subject}. */
    final void forbid(Problems problems, String subject, String... keys) {
        for (String key : keys) {
            if (has(key)) {
                problems.add(at(key), "'" + key + "' does not apply to " + subject + ". Remove it.");
            }
        }
    }

    final void checkAtLeast(Problems problems, String key, @Nullable Number value, long least) {
        if (value != null && value.longValue() < least) {
            problems.add(at(key), "'" + key + "' is " + value + ". Make it " + least + " or more.");
        }
    }

    final void checkDistinct(Problems problems, String key, List<String> names) {
        Set<String> seen = new HashSet<>();
        for (String name : names) {
            if (name.isBlank()) {
                problems.add(at(key), "'" + key + "' holds a blank name. Fill it in.");
            } else if (!seen.add(name)) {
                problems.add(at(key), "'" + key + "' names '" + name + "' twice. Keep one.");
            }
        }
    }
}
