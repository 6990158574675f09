package io.github.cameletl.jdbc;

import io.github.cameletl.engine.Batch;
import io.github.cameletl.engine.Destination;
import io.github.cameletl.engine.Destination.Match;
import io.github.cameletl.engine.RowFault;
import io.github.cameletl.engine.Surprise;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a stage's finds will answer during one segment: the table as one query found it, with the segment's own writes
 * laid over it. Whatever that query could not settle is checked before the writes are sent.
 */
final class Predictions {

    private final StageTable stage;
    private final Map<Object, Known> known = new HashMap<>();
    /** Keys that scripts computed, taken to be new without asking. */
    private final Map<Object, @Nullable Object[]> assumed = new LinkedHashMap<>();
    /** What checking those keys found, for the next attempt at the same rows. */
    private final Map<Object, Match> learned = new HashMap<>();

    private boolean fetched;
    /** Whether a script's SQL may have changed the table during this segment. */
    private boolean disturbed;

    private int absent;

    Predictions(StageTable stage) {
        this.stage = stage;
    }

    /** Null if the database takes keys for equal that Java does not, so that only it can answer. */
    @Nullable
    Known get(@Nullable Object[] values, Batch.Segment segment) {
        @Nullable Object[] parts = stage.keyOf(values);
        Object key = stage.key.of(parts, 0);
        if (!fetched && stage.layout.earlyKey()) {
            fetched = true;
            if (!fetch(segment)) {
                return null;
            }
        }
        Known entry = known.get(key);
        if (entry == null) {
            Match lesson = learned.get(key);
            entry = new Known(lesson == null ? Match.NONE : lesson);
            known.put(key, entry);
            if (lesson == null) {
                assumed.put(key, parts);
            }
        }
        return entry;
    }

    /** How many of the segment's keys the table lacks; -1 if that is not known. */
    int absent() {
        return fetched ? absent : -1;
    }

    boolean hasAssumptions() {
        return !assumed.isEmpty();
    }

    /** @throws Surprise if a key that was taken to be new is not */
    void verify() {
        if (assumed.isEmpty()) {
            return;
        }
        Map<Object, Match> found = select(assumed);
        boolean right = found != null && found.isEmpty();
        if (!right && found != null && !disturbed) {
            assumed.keySet().forEach(key -> learned.put(key, found.getOrDefault(key, Match.NONE)));
            throw new Surprise(Surprise.Kind.LEARNED);
        }
        if (!right) {
            throw new Surprise(Surprise.Kind.SOME_ROW);
        }
        assumed.clear();
    }

    void forget() {
        end(false);
        disturbed = true;
    }

    /** @param again whether the same rows are about to be tried again */
    void end(boolean again) {
        known.clear();
        assumed.clear();
        if (!again) {
            learned.clear();
        }
        fetched = false;
        disturbed = false;
    }

    private boolean fetch(Batch.Segment segment) {
        Map<Object, @Nullable Object[]> keys = new LinkedHashMap<>(segment.rowsLeft() * 2);
        for (@Nullable Object[] values : segment.upcoming(stage.layout.index())) {
            @Nullable Object[] parts = stage.keyOf(values);
            if (isWhole(parts)) {
                keys.put(stage.key.of(parts, 0), parts);
            }
        }
        Map<Object, Match> found = select(keys);
        if (found == null) {
            return false;
        }
        keys.keySet().forEach(key -> known.put(key, new Known(found.getOrDefault(key, Match.NONE))));
        absent = keys.size() - found.size();
        return true;
    }

    /** Null if a record came back under a key that was not asked for. */
    private @Nullable Map<Object, Match> select(Map<Object, @Nullable Object[]> keys) {
        List<@Nullable Object[]> asked = new ArrayList<@Nullable Object[]>(keys.values());
        List<@Nullable Object[]> records = stage.read(bulk -> bulk.select(stage.wanted, stage.key.columns, asked));
        Map<Object, List<@Nullable Object[]>> byKey = new HashMap<>(records.size() * 2);
        for (@Nullable Object[] record : records) {
            byKey.computeIfAbsent(stage.key.of(record, 0), key -> new ArrayList<@Nullable Object[]>(1))
                    .add(record);
        }
        Map<Object, Match> found = new HashMap<>(records.size() * 2);
        for (Map.Entry<Object, List<@Nullable Object[]>> entry : byKey.entrySet()) {
            found.put(entry.getKey(), stage.match(entry.getValue()));
        }
        return keys.keySet().containsAll(found.keySet()) ? found : null;
    }

    private static boolean isWhole(@Nullable Object[] parts) {
        for (Object part : parts) {
            if (part == null || part == Destination.OMIT || part instanceof RowFault) {
                return false;
            }
        }
        return true;
    }

    /** One key. */
    static final class Known {
        Match match;
        /** How many updates of it the segment has queued. */
        int updates;
        /** Whether the segment has written it, so that its values are no longer the ones that were read. */
        boolean written;

        Known(Match match) {
            this.match = match;
        }
    }
}
