package io.github.cameletl.job;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Gives each stage of a job a name of its own, and finds stages by it. */
final class StageNames {

    private final List<String> names = new ArrayList<>();

    StageNames(List<StageBuilder> stages, Problems problems) {
        Set<String> taken = new HashSet<>();
        for (StageBuilder stage : stages) {
            String name = stage.givenName();
            if (name != null && !taken.add(Names.fold(name))) {
                problems.add(stage.at("name"), "An earlier stage is also named '" + name + "'. Rename one of them.");
            }
        }
        Map<String, Integer> copies = new HashMap<>();
        for (StageBuilder stage : stages) {
            String name = stage.givenName();
            if (name == null) {
                String base = stage.targetName();
                name = base;
                while (!taken.add(Names.fold(name))) {
                    name = base + "_" + (copies.merge(base, 1, Integer::sum) + 1);
                }
            }
            names.add(name);
        }
    }

    String get(int index) {
        return names.get(index);
    }

    /** The position of a stage; -1, and a problem, if there is none of that name. */
    int find(String name, Place place, Problems problems) {
        int index = names.indexOf(name);
        if (index < 0 && !name.isBlank()) {
            problems.add(place, "There is no stage '" + name + "'. " + Names.suggest(name, names));
        }
        return index;
    }
}
