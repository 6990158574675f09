package io.github.cameletl.job;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Gathers what is wrong with a job, so that its author hears of everything at once. */
final class Problems {

    private static final int MOST_SHOWN = 50;

    private record Problem(Place place, String message) {}

    private final Set<Problem> found = new LinkedHashSet<>();

    void add(Place place, String message) {
        found.add(new Problem(place, message));
    }

    void add(Refusal refusal) {
        add(refusal.place(), refusal.reason());
    }

    boolean isEmpty() {
        return found.isEmpty();
    }

    /** Reads each entry; one that is refused does not keep the others from being read. */
    void readEach(Collection<Entry> entries, Consumer<Entry> reader) {
        for (Entry entry : entries) {
            try {
                reader.accept(entry);
            } catch (Refusal refusal) {
                add(refusal);
            }
        }
    }

    /** Everything found, in the order of the files. */
    InvalidJobException toException() {
        List<String> lines = found.stream()
                .sorted(Comparator.comparing(
                        Problem::place, Comparator.comparing(Place::source).thenComparingInt(Place::line)))
                .limit(MOST_SHOWN)
                .map(problem -> problem.place() + ": " + problem.message())
                .collect(Collectors.toCollection(ArrayList::new));
        if (found.size() > MOST_SHOWN) {
            lines.add("... and " + (found.size() - MOST_SHOWN) + " more.");
        }
        return new InvalidJobException(lines);
    }
}
