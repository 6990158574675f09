package io.github.cameletl.jdbc;

import io.github.cameletl.engine.Destination;
import io.github.cameletl.engine.Surprise;
import io.github.cameletl.jdbc.Predictions.Known;
import io.github.cameletl.jdbc.StageTable.Write;
import io.github.cameletl.jdbc.dialect.TableInfo.Column;
import io.github.cameletl.job.Stage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A stage's table on the fast path. Writes wait for the flush, which sends inserts first and then updates; two writes
 * to one key are never merged. While its batch is not queueing, everything goes to the direct table.
 */
final class QueuedTable implements Destination {

    final StageTable stage;
    final DirectTable direct;
    final Generator generator;
    final References references;

    private final JdbcBatch batch;
    private final Predictions predictions;
    private final Ids ids;
    private final boolean orderedInserts;
    private final boolean orderedUpdates;
    private final List<Column> columnsWithId;

    private Writes inserts;
    /** The n-th holds each key's n-th update, or for a stage that deletes, the deletes. */
    private final List<Writes> rounds = new ArrayList<>();

    private final List<Object> guesses = new ArrayList<>();
    /** Keys that were predicted to match nothing, with no insert to prove it. */
    private final List<@Nullable Object[]> misses = new ArrayList<>();

    /** The queued inserts as the stage gave them, for the generator to see once they have succeeded. */
    private final List<@Nullable Object[]> explicit = new ArrayList<>();

    private boolean idsWanted;
    private @Nullable Known current;
    private Writes.@Nullable Group failed;

    QueuedTable(StageTable stage, JdbcBatch batch, Generator generator) {
        this.stage = stage;
        this.batch = batch;
        this.generator = generator;
        direct = new DirectTable(stage, generator);
        predictions = new Predictions(stage);
        references = new References(stage);
        ids = Ids.of(stage);
        orderedInserts = BatchRules.insertsNeedOrder(stage);
        orderedUpdates = BatchRules.updatesNeedOrder(stage);
        columnsWithId = withId(stage.columns);
        inserts = new Writes(true);
    }

    @Override
    public Match find(@Nullable Object[] values) {
        current = batch.isQueueing() ? predictions.get(values, batch.segment()) : null;
        if (current == null) {
            batch.stopQueueing();
            return direct.find(values);
        }
        Known known = current;
        if (known.match.count() > 1 || (known.written && stage.compares)) {
            batch.flush(JdbcBatch.Cause.SAME_KEY);
            known.match = direct.find(values);
            known.written = false;
        }
        if (known.match.count() == 0 && !stage.key.exact) {
            misses.add(stage.keyOf(values));
        }
        references.found(values, known.match);
        return known.match;
    }

    @Override
    public @Nullable Object insert(@Nullable Object[] values) {
        Known known = current;
        current = null;
        if (known != null && !stage.key.exact && !misses.isEmpty()) {
            // The unique index will check this prediction.
            misses.remove(misses.size() - 1);
        }
        Object id = batch.isQueueing() ? queueInsert(values) : insertNow(values);
        Object own = id != null || stage.idPosition < 0 ? id : values[stage.idPosition];
        if (known != null) {
            known.match = new Match(1, own, List.of());
            known.written = true;
        }
        references.inserted(values, own);
        return id;
    }

    @Override
    public void update(@Nullable Object[] values, Match match) {
        Known known = current;
        current = null;
        if (known == null || match.count() > 1 || !batch.isQueueing()) {
            direct.update(values, match);
            return;
        }
        Write write = stage.update(values);
        if (!write.columns().isEmpty()) {
            references.check(values, false);
            round(orderedUpdates ? 0 : known.updates++)
                    .add(write, batch.segment().currentRow());
            known.written = true;
        }
    }

    @Override
    public void delete(@Nullable Object[] values, Match match) {
        Known known = current;
        current = null;
        if (known == null || match.count() > 1 || !batch.isQueueing()) {
            direct.delete(values, match);
        } else {
            round(0).add(
                            new Write(stage.key.columns, stage.keyOf(values)),
                            batch.segment().currentRow());
        }
        if (known != null) {
            known.match = Match.NONE;
        }
    }

    @Override
    public void wantIds() {
        idsWanted = true;
    }

    @Override
    public @Nullable BitSet suspects(List<@Nullable Object[]> rows) {
        boolean whole =
                rows.stream().allMatch(values -> stage.insert(values).columns().size() == values.length);
        if (!whole || orderedInserts || !batch.isQueueing()) {
            return null;
        }
        return stage.<@Nullable BitSet>read(bulk -> bulk.suspects(stage.columns, rows));
    }

    boolean hasQueued() {
        return !inserts.isEmpty() || !rounds.isEmpty() || !misses.isEmpty() || predictions.hasAssumptions();
    }

    void verify() {
        predictions.verify();
    }

    void send() {
        boolean deletes = stage.action() == Stage.Action.DELETE;
        if (deletes) {
            checkMisses();
        }
        sendInserts();
        for (Writes round : rounds) {
            for (Writes.Group group : round.groups()) {
                expect(stage.write(bulk -> deletes
                        ? bulk.delete(group.columns, group.rows, orderedUpdates)
                        : bulk.update(group.columns, stage.key.columns, group.rows, orderedUpdates)));
            }
        }
        checkMisses();
        clear();
    }

    void forget() {
        predictions.forget();
    }

    /** @param again whether the segment was rolled back to be tried again with what it has learned */
    void end(boolean rolledBack, boolean again) {
        clear();
        predictions.end(again);
        references.clear();
        ids.end(rolledBack);
        current = null;
        failed = null;
    }

    /** The rows whose inserts may have failed the flush. A hint only: it decides which rows run carefully. */
    BitSet blame() {
        BitSet rows = new BitSet();
        Writes.Group group = failed;
        if (group != null) {
            // Parents that this job inserted have been rolled back, and would make every child a suspect.
            int[] kept = IntStream.range(0, group.columns.size())
                    .filter(i -> !references.isWrittenByJob(group.columns.get(i)))
                    .toArray();
            List<Column> columns =
                    Arrays.stream(kept).mapToObj(group.columns::get).toList();
            List<@Nullable Object[]> values = new ArrayList<>();
            group.rows.forEach(
                    row -> values.add(Arrays.stream(kept).mapToObj(i -> row[i]).toArray()));
            BitSet suspects = stage.<@Nullable BitSet>read(bulk -> bulk.suspects(columns, values));
            if (suspects != null) {
                suspects.stream().forEach(i -> rows.set(group.origins[i]));
            }
        }
        return rows;
    }

    private @Nullable Object queueInsert(@Nullable Object[] values) {
        if (references.mayBeAwaited()) {
            batch.flush(JdbcBatch.Cause.REFERENCE);
        }
        boolean needsId = stage.generatesId(values) && idsWanted;
        int absent = predictions.absent();
        Object id = needsId && !generator.isNeededBy(values)
                ? ids.next(
                        absent < 0
                                ? batch.segment().rowsLeft()
                                : Math.min(absent, batch.segment().rowsLeft()))
                : null;
        if ((needsId && id == null) || generator.isNeededBy(values) || !batch.isQueueing()) {
            batch.flush(JdbcBatch.Cause.GENERATED_ID);
            return insertNow(values);
        }
        references.check(values, true);
        Write write = stage.insert(values);
        if (id != null && ids instanceof Ids.Drawn) {
            @Nullable Object[] row = Arrays.copyOf(write.row(), write.row().length + 1);
            row[row.length - 1] = id;
            write = new Write(row.length > values.length ? columnsWithId : withId(write.columns()), row);
        } else if (id != null) {
            guesses.add(id);
        }
        if (inserts.isEmpty()) {
            inserts = new Writes(orderedInserts || !guesses.isEmpty());
        }
        inserts.add(write, batch.segment().currentRow());
        explicit.add(values);
        return id == null && stage.generatesId(values) ? UNKNOWN_ID : id;
    }

    private @Nullable Object insertNow(@Nullable Object[] values) {
        Object id = direct.insert(values);
        if (ids instanceof Ids.Guessed guessed) {
            guessed.saw(id);
        }
        return id;
    }

    private void sendInserts() {
        List<Object> given = new ArrayList<>();
        for (Writes.Group group : inserts.groups()) {
            failed = group;
            stage.write(bulk -> {
                if (guesses.isEmpty()) {
                    bulk.insert(group.columns, group.rows, orderedInserts);
                    return true;
                }
                return given.addAll(bulk.insertReturning(group.columns, group.rows, Objects.requireNonNull(stage.id)));
            });
            failed = null;
        }
        explicit.forEach(generator::saw);
        if (!guesses.isEmpty() && ids instanceof Ids.Guessed guessed) {
            guessed.checked(given.equals(guesses));
            if (!given.equals(guesses)) {
                throw new Surprise(Surprise.Kind.LEARNED);
            }
        }
    }

    private void checkMisses() {
        if (!misses.isEmpty()) {
            expect(stage.read(bulk -> bulk.select(stage.key.columns, stage.key.columns, misses))
                    .isEmpty());
            misses.clear();
        }
    }

    private Writes round(int index) {
        while (rounds.size() <= index) {
            rounds.add(new Writes(orderedUpdates));
        }
        return rounds.get(index);
    }

    private List<Column> withId(List<Column> columns) {
        return Stream.concat(columns.stream(), Stream.ofNullable(stage.id)).toList();
    }

    private void clear() {
        if (!inserts.isEmpty()) {
            inserts = new Writes(true);
        }
        rounds.clear();
        guesses.clear();
        misses.clear();
        explicit.clear();
        references.sent();
    }

    private static void expect(boolean asPredicted) {
        if (!asPredicted) {
            throw new Surprise(Surprise.Kind.SOME_ROW);
        }
    }
}
