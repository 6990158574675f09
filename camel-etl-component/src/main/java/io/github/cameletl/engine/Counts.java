package io.github.cameletl.engine;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What became of origin rows. Each row is counted once. */
public record Counts(long written, long skipped, long rejected, long discarded, List<StageCounts> stages) {

    static final Counts NONE = new Counts(0, 0, 0, 0, List.of());

    public long read() {
        return written + skipped + rejected + discarded;
    }

    /** What one stage did; a stage that repeats counts each time. */
    public record StageCounts(
            String name, long inserted, long updated, long deleted, long skipped, long ignored, long rejected) {

        public Map<String, Object> toMap() {
            Map<String, Object> map = new LinkedHashMap<>();
            map.put("name", name);
            map.put("inserted", inserted);
            map.put("updated", updated);
            map.put("deleted", deleted);
            map.put("skipped", skipped);
            map.put("ignored", ignored);
            map.put("rejected", rejected);
            return map;
        }
    }
}
