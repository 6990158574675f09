package io.github.cameletl.engine;

import io.github.cameletl.engine.Surprise.Kind;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The fast path of one window. A segment's rows run with their writes queued; on any surprise the segment is rolled
 * back and its origin rows run again, the suspect ones carefully. The database never rejects a row here.
 */
final class Segments implements Batch.Segment {

    private static final int SHORTEST = 3;
    private static final int MAX_LESSONS = 4;

    private final Load load;
    private final Window window;
    private final Transaction transaction;
    private final Batch batch;
    private final Pace pace;
    /** Rows that must run carefully. */
    private final BitSet suspects = new BitSet();
    /** Rows that the open segment inserted ahead of their turn. */
    private final BitSet sifted = new BitSet();

    /** The verdicts when the open segment began; null if none is open. */
    private @Nullable Verdicts before;

    private int end;
    private int current;
    private int lessons;
    private boolean maySift;
    /** Whether the last segment that was opened is a sifted one. */
    private boolean sifting;
    /** Whether the database was asked which of that segment's rows it might refuse. */
    private boolean probed;

    private int doubted;
    private boolean siftedInBatch;

    Segments(Load load, Window window) {
        this.load = load;
        this.window = window;
        transaction = load.ports.transaction();
        batch = load.ports.batch();
        pace = load.pace;
        maySift = load.hasIndependentRows();
    }

    boolean isOpen() {
        return before != null;
    }

    boolean isSifted(int row) {
        return sifted.get(row);
    }

    /** Ends and opens segments as the row that is next needs. */
    void reach(Verdicts verdicts) {
        current = verdicts.cursor;
        if (before != null && current >= end) {
            close(verdicts);
        }
        if (before != null || !load.mayBatch()) {
            return;
        }
        if (maySift && window.size() - current >= SHORTEST) {
            sifting = true;
            probed = pace.sifting;
            sift(verdicts);
            return;
        }
        sifting = false;
        int suspect = suspects.nextSetBit(current);
        int available = (suspect < 0 ? window.size() : suspect) - current;
        int rows = pace.next(available < SHORTEST ? 0 : available);
        if (rows > 0) {
            open(verdicts, current + rows);
        }
    }

    /** Verifies all that the open segment assumed. */
    void close(Verdicts verdicts) {
        if (before == null) {
            return;
        }
        int rows = verdicts.cursor - before.cursor;
        if (transaction.speculative()) {
            count(rows, batch.end());
            pace.succeeded(rows);
        } else if (sifted.nextSetBit(verdicts.cursor) >= 0) {
            // The run ends here, so the rows after this one must not stay.
            throw new Surprise(Kind.SOME_ROW);
        } else {
            count(Math.max(0, rows - doubted), siftedInBatch);
            count(Math.min(rows, doubted), false);
        }
        transaction.speculative(false);
        before = null;
        transaction.keep();
        load.log.release();
        lessons = 0;
    }

    /** Rolls the open segment back, and returns the verdicts to go on from. */
    Verdicts abandon(RuntimeException cause, int depth) {
        Verdicts verdicts = Objects.requireNonNull(before);

        int rows = current - verdicts.cursor + 1;
        before = null;
        sifted.clear();
        transaction.speculative(false);
        while (transaction.depth() > depth) {
            transaction.undo();
        }
        load.log.drop();
        load.ports.report().replayedRows += rows;
        Kind kind = cause instanceof Surprise surprise ? surprise.kind() : Kind.THIS_ROW;
        BitSet hints = batch.abandon(kind == Kind.SOME_ROW && !sifting);
        if (sifting) {
            // The first failure is a reason to look for bad rows beforehand, and the second to give up sifting.
            maySift = !probed;
            pace.sifting = true;
        } else if (kind == Kind.THIS_ROW) {
            suspects.set(Math.min(current, end - 1));
            pace.failedAt(rows);
        } else if (!hints.isEmpty()) {
            suspects.or(hints);
        } else if (kind == Kind.SOME_ROW || ++lessons > MAX_LESSONS) {
            pace.failed(Math.min(rows, end - verdicts.cursor));
        }
        return verdicts;
    }

    private void count(int rows, boolean batched) {
        Report report = load.ports.report();
        report.batchedRows += batched ? rows : 0;
        report.carefulRows += batched ? 0 : rows;
    }

    private void open(Verdicts verdicts, int limit) {
        before = new Verdicts(verdicts);
        end = limit;
        transaction.mark();
        transaction.speculative(true);
        load.log.hold();
        batch.begin(this);
    }

    /**
     * Where no row depends on another, inserts at once all the rows that the database will take. The others then run
     * carefully in their turn, and get the database's own reason.
     */
    private void sift(Verdicts verdicts) {
        StageRunner stage = load.stages.get(0);
        Inserts inserts =
                current == 0 && window.inserts != null ? window.inserts : Inserts.of(window, current, stage.plan, null);
        open(verdicts, window.size());
        BitSet doubtful = pace.sifting ? stage.destination.suspects(inserts.values()) : new BitSet();
        if (doubtful == null) {
            load.dependentRows();
            throw new Surprise(Kind.SOME_ROW);
        }
        sifted.or(inserts.rows());
        if (inserts.packed() != null && doubtful.isEmpty()) {
            inserts.packed().run();
        } else {
            for (int i = 0, row = sifted.nextSetBit(0); row >= 0; i++, row = sifted.nextSetBit(row + 1)) {
                if (doubtful.get(i)) {
                    sifted.clear(row);
                } else {
                    stage.destination.insert(inserts.values().get(i));
                    load.ports.tables().endRow();
                }
            }
        }
        siftedInBatch = batch.end();
        doubted = doubtful.cardinality();
        transaction.speculative(false);
        pace.sifting = !doubtful.isEmpty();
    }

    @Override
    public int currentRow() {
        return current;
    }

    @Override
    public int rowsLeft() {
        return end - current;
    }

    @Override
    public List<@Nullable Object[]> upcoming(int stage) {
        List<@Nullable Object[]> values = new ArrayList<>(rowsLeft());
        for (int i = current; i < end; i++) {
            values.add(window.entry(i).early()[stage]);
        }
        return values;
    }
}
