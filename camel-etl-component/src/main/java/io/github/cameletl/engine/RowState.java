package io.github.cameletl.engine;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What has happened so far in one attempt at one row. A replay starts from a new one. */
final class RowState {

    static final int NONE = -1;

    final Window window;
    final int index;
    final Window.Entry entry;
    /** Each stage's latest result. */
    final @Nullable Result[] results;
    /** The latest result of all, which leads to the earlier ones. */
    @Nullable
    Result last;

    int stage = NONE;
    /** Whether a destination has been given a write, which only a mark can take back. */
    boolean touched;

    int jump = NONE;
    boolean nextRow;

    @Nullable
    Ending ending;
    /** Whether the row went through its stages to the end. */
    boolean finished;

    String error = "";
    boolean suppressed;
    /** How often the error operations have begun. They run again when their window is discarded. */
    int errorRounds;

    Map<String, List<Map<String, @Nullable Object>>> datasets = Map.of();
    /** The record that a repeat stage is on. */
    @Nullable
    Map<String, @Nullable Object> queued;

    List<String> notes = List.of();

    RowState(Window window, int index) {
        this.window = window;
        this.index = index;
        entry = window.entry(index);
        results = new Result[entry.early().length];
    }

    long number() {
        return window.first + index;
    }

    void record(int stage, StageAction action, @Nullable Object id, @Nullable Object @Nullable [] values) {
        last = new Result(stage, action, id, values, last);
        results[stage] = last;
    }

    /** Whether a script has asked to go somewhere else. */
    boolean redirected() {
        return jump != NONE || nextRow || ending != null;
    }

    boolean wrote() {
        for (Result result = last; result != null; result = result.previous()) {
            if (result.action().wrote()) {
                return true;
            }
        }
        return false;
    }

    void dataset(String name, List<Map<String, @Nullable Object>> records) {
        datasets = new HashMap<>(datasets);
        datasets.put(name, records);
    }

    void note(String note) {
        notes = Stream.concat(notes.stream(), Stream.of(note)).toList();
    }

    @SuppressWarnings("ArrayRecordComponent") // A list would cost an allocation for each write.
    record Result(
            int stage,
            StageAction action,
            @Nullable Object id,
            @Nullable Object @Nullable [] values,
            @Nullable Result previous) {}
}
