package io.github.cameletl.engine;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Where a run's time went. The figures are this process's alone, also for a run that was resumed.
 *
 * @param origin spent waiting for rows; reading that overlaps writing does not count
 * @param statements calls to a database, of which a batch is one
 * @param replayedRows rows that ran in a fast attempt which was then rolled back
 * @param flushes how often each cause sent a batch early
 * @param slowdowns why writes were not batched, and what to do about it
 */
public record Performance(
        Duration total,
        Duration origin,
        Duration scripts,
        Duration database,
        long statements,
        long batchedRows,
        long carefulRows,
        long replayedRows,
        long retries,
        Map<String, Long> flushes,
        List<String> slowdowns) {

    Map<String, Object> toMap() {
        Map<String, Object> map = new LinkedHashMap<>();
        map.put("totalMillis", total.toMillis());
        map.put("originMillis", origin.toMillis());
        map.put("scriptMillis", scripts.toMillis());
        map.put("databaseMillis", database.toMillis());
        map.put("statements", statements);
        map.put("batchedRows", batchedRows);
        map.put("carefulRows", carefulRows);
        map.put("replayedRows", replayedRows);
        map.put("retries", retries);
        map.put("flushes", flushes);
        map.put("slowdowns", slowdowns);
        return map;
    }
}
