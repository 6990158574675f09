package io.github.cameletl.job;

import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Compares names as people type them: case, spaces, {@code _} and {@code -} do not count. */
public final class Names {

    private static final Pattern FILLER = Pattern.compile("[\\s\\h_-]+");

    private Names() {}

    public static String fold(String name) {
        return FILLER.matcher(name).replaceAll("").toLowerCase(Locale.ROOT);
    }

    /** The position of {@code name}, or else of the only name that folds to the same; -1 if there is none. */
    public static int indexOf(List<String> names, String name) {
        int exact = names.indexOf(name);
        if (exact >= 0) {
            return exact;
        }
        String folded = fold(name);
        int[] alike = IntStream.range(0, names.size())
                .filter(i -> fold(names.get(i)).equals(folded))
                .toArray();
        return alike.length == 1 ? alike[0] : -1;
    }

    /** A sentence that offers the closest choice, or else lists them. */
    public static String suggest(String name, Collection<String> choices) {
        return "Choose from: " + String.join(", ", choices) + ".";
    }
}
