package io.github.cameletl.engine;

import io.github.cameletl.engine.Counts.StageCounts;
import java.util.ArrayList;
import java.util.List;

/** {@link Counts} while they are still changing. */
@SuppressWarnings("EnumOrdinal") // The array never leaves this class.
final class Tally {

    long written;
    long skipped;
    long rejected;
    long discarded;
    private final long[] actions;

    Tally(int stages) {
        actions = new long[stages * StageAction.COUNT];
    }

    /** Stages are paired by name, since a job may be edited before its run resumes. */
    static Tally of(Counts counts, List<String> stages) {
        Tally tally = new Tally(stages.size());
        tally.written = counts.written();
        tally.skipped = counts.skipped();
        tally.rejected = counts.rejected();
        tally.discarded = counts.discarded();
        for (StageCounts s : counts.stages()) {
            int stage = stages.indexOf(s.name());
            if (stage >= 0) {
                long[] actions = {s.inserted(), s.updated(), s.deleted(), s.skipped(), s.ignored(), s.rejected()};
                System.arraycopy(actions, 0, tally.actions, stage * StageAction.COUNT, StageAction.COUNT);
            }
        }
        return tally;
    }

    void count(int stage, StageAction action) {
        actions[stage * StageAction.COUNT + action.ordinal()]++;
    }

    void add(Tally other) {
        written += other.written;
        skipped += other.skipped;
        rejected += other.rejected;
        discarded += other.discarded;
        for (int i = 0; i < actions.length; i++) {
            actions[i] += other.actions[i];
        }
    }

    Tally copy() {
        Tally copy = new Tally(actions.length / StageAction.COUNT);
        copy.add(this);
        return copy;
    }

    /** Counts as discarded every row that was not rejected. */
    void discardAll() {
        discarded += written + skipped;
        written = 0;
        skipped = 0;
        for (int i = 0; i < actions.length; i++) {
            if (i % StageAction.COUNT != StageAction.ERROR.ordinal()) {
                actions[i] = 0;
            }
        }
    }

    /** Keeps what the stages did but counts no rows, for rows that did not come from the origin. */
    void dropRows() {
        written = 0;
        skipped = 0;
        rejected = 0;
        discarded = 0;
    }

    Counts counts(List<String> stages) {
        List<StageCounts> list = new ArrayList<>();
        long[] e = actions;
        for (int stage = 0, i = 0; stage < stages.size(); stage++, i += StageAction.COUNT) {
            list.add(new StageCounts(stages.get(stage), e[i], e[i + 1], e[i + 2], e[i + 3], e[i + 4], e[i + 5]));
        }
        return new Counts(written, skipped, rejected, discarded, List.copyOf(list));
    }
}
