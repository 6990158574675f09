package io.github.cameletl.engine;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a window gives a stage that inserts each row as it stands: the rows with no fault of their own.
 *
 * @param rows their places in the window
 * @param packed sends them all, in a form made ahead of time
 */
record Inserts(
        BitSet rows,
        List<@Nullable Object[]> values,
        @Nullable Runnable packed) {

    /** Packing holds the rows a second time, so a larger window is encoded piece by piece as it is sent. */
    private static final long MOST_PACKED = 16L << 20;

    static Inserts of(Window window, int from, StagePlan stage, Destination.@Nullable Packer packer) {
        BitSet rows = new BitSet(window.size());
        List<@Nullable Object[]> values = new ArrayList<>(window.size());
        for (int i = from; i < window.size(); i++) {
            Window.Entry entry = window.entry(i);
            @Nullable Object[] early = entry.early()[stage.index];
            if (entry.row().fault() == null && stage.isInsertable(early)) {
                rows.set(i);
                values.add(early);
            }
        }
        return new Inserts(rows, values, packer == null || window.weight() > MOST_PACKED ? null : packer.pack(values));
    }
}
