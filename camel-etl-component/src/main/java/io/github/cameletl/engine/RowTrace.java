package io.github.cameletl.engine;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a preview saw happen to one row.
 *
 * @param outcome {@code written}, {@code skipped} or {@code rejected}
 * @param notes what else the row would do, such as sending mail
 */
public record RowTrace(long row, String outcome, @Nullable String error, List<Step> steps, List<String> notes) {

    public record Step(
            String stage, String action, @Nullable String id, Map<String, @Nullable Object> values) {}

    Map<String, @Nullable Object> toMap() {
        List<Object> stages = new ArrayList<>();
        for (Step step : steps) {
            Map<String, @Nullable Object> stage = new LinkedHashMap<>();
            stage.put("name", step.stage());
            stage.put("action", step.action());
            stage.put("id", step.id());
            stage.put("values", step.values());
            stages.add(stage);
        }
        Map<String, @Nullable Object> map = new LinkedHashMap<>();
        map.put("row", row);
        map.put("outcome", outcome);
        map.put("error", error);
        map.put("stages", stages);
        map.put("notes", notes);
        return map;
    }
}
