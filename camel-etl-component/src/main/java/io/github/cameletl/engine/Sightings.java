package io.github.cameletl.engine;

import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Nested fields that a job asks for by name. Any one record may lack such a field, so only a whole run in which no
 * record had it shows that the name is probably misspelt.
 */
final class Sightings {

    private final Map<String, Boolean> seen = new LinkedHashMap<>();

    void note(String field, boolean present) {
        if (present) {
            seen.put(field, true);
        } else {
            seen.putIfAbsent(field, false);
        }
    }

    /** Looks in a window for the fields that the origin picks by path. */
    void notePicks(Window window, OriginView origin) {
        for (String field : origin.format.structure().fields().keySet()) {
            int index = origin.indexOf(field);
            for (int i = 0; index >= 0 && i < window.size() && !seen.getOrDefault(field, false); i++) {
                note(field, window.entry(i).row().values()[index] != null);
            }
        }
    }

    void warn(Report report) {
        seen.forEach((field, present) -> {
            if (!present) {
                report.warn("No record had the nested field \"" + field
                        + "\", so it was null throughout. Check its name or path.");
            }
        });
    }
}
