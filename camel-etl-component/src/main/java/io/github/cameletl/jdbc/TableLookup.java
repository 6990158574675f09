package io.github.cameletl.jdbc;

import io.github.cameletl.engine.Tables;
import io.github.cameletl.jdbc.dialect.TableInfo;
import io.github.cameletl.jdbc.dialect.TableInfo.Column;
import io.github.cameletl.job.Stage;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Answers a lookup mapping, for a whole window's keys at once where the job cannot change the answers. */
final class TableLookup implements Tables.Finder {

    private static final int MAX_ANSWERS = 200_000;

    private final Session session;
    private final TableInfo table;
    private final Key key;
    private final List<Column> wanted;
    private final JdbcBatch batch;
    private final boolean promised;
    private final LongSupplier version;
    private final Map<Object, List<@Nullable Object>> answers = new HashMap<>();

    private @Nullable Boolean stable;
    private long answersVersion = -1;
    private long prefetchedVersion = -1;

    /** @param version changes with each window, and whenever a script may have changed a table */
    TableLookup(
            Session session,
            TableInfo table,
            Column column,
            Key key,
            JdbcBatch batch,
            boolean promised,
            LongSupplier version) {
        this.session = session;
        this.table = table;
        this.key = key;
        this.batch = batch;
        this.promised = promised;
        this.version = version;
        wanted = Stream.concat(key.columns.stream(), Stream.of(column)).toList();
    }

    @Override
    public List<@Nullable Object> find(@Nullable Object[] parts, Supplier<List<@Nullable Object[]>> upcoming) {
        if (!isStable()) {
            batch.flush(JdbcBatch.Cause.LOOKUP);
            return ask(parts);
        }
        long now = version.getAsLong();
        if (answers.size() > MAX_ANSWERS || (!promised && now != answersVersion)) {
            answers.clear();
        }
        answersVersion = now;
        Object wantedKey = key.of(parts, 0);
        if (!answers.containsKey(wantedKey) && (key.exact || key.unique) && now >>> 32 != prefetchedVersion) {
            prefetchedVersion = now >>> 32;
            List<@Nullable Object[]> keys = new ArrayList<>(upcoming.get());
            keys.add(parts);
            prefetch(keys);
        }
        return answers.computeIfAbsent(wantedKey, absent -> ask(parts));
    }

    private void prefetch(List<@Nullable Object[]> keys) {
        Map<Object, @Nullable Object[]> unknown = new HashMap<>();
        keys.forEach(parts -> unknown.put(key.of(parts, 0), parts));
        unknown.keySet().removeIf(answers::containsKey);
        Map<Object, List<@Nullable Object>> found = new HashMap<>();
        for (@Nullable Object[] record : select(new ArrayList<>(unknown.values()))) {
            found.computeIfAbsent(key.of(record, 0), same -> new ArrayList<>(1)).add(record[record.length - 1]);
        }
        answers.putAll(found);
        if (key.exact) {
            unknown.keySet().forEach(absent -> answers.putIfAbsent(absent, List.of()));
        }
    }

    private List<@Nullable Object> ask(@Nullable Object[] parts) {
        List<@Nullable Object> values = new ArrayList<>(1);
        select(Collections.singletonList(parts)).forEach(record -> values.add(record[record.length - 1]));
        return values;
    }

    private List<@Nullable Object[]> select(List<@Nullable Object[]> keys) {
        return session.read(link -> link.bulk(table).select(wanted, key.columns, keys));
    }

    /** Whether the stages leave the table alone. One that writes it outright overrules the author's promise. */
    private boolean isStable() {
        if (stable == null) {
            List<StageTable> stages = batch.tables().stream()
                    .map(queued -> queued.stage)
                    .filter(stage -> stage.session == session)
                    .toList();
            boolean written =
                    stages.stream().anyMatch(stage -> stage.table.sqlName().equals(table.sqlName()));
            boolean reachable = stages.stream()
                    .anyMatch(stage -> table.hazard() != null
                            || stage.table.hazard() != null
                            || (stage.action() != Stage.Action.INSERT
                                    && !table.foreignKeys().isEmpty()
                                    && cascades(stage)));
            stable = !written && (promised || !reachable);
        }
        return stable;
    }

    private static boolean cascades(StageTable stage) {
        return stage.action() == Stage.Action.DELETE || BatchRules.updatesNeedOrder(stage);
    }
}
