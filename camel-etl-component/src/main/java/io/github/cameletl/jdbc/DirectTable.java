package io.github.cameletl.jdbc;

import io.github.cameletl.engine.Destination;
import io.github.cameletl.engine.RowFault;
import io.github.cameletl.engine.TransientFailure;
import io.github.cameletl.jdbc.StageTable.Write;
import io.github.cameletl.jdbc.dialect.Dialect;
import io.github.cameletl.jdbc.dialect.TableInfo;
import io.github.cameletl.jdbc.dialect.TableInfo.ForeignKey;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Sends each write at once. This is the careful path, whose results every batch must match. */
final class DirectTable implements Destination {

    private final StageTable stage;
    private final Session session;
    private final TableInfo table;
    private final Generator generator;
    /** SQLite checks these only at commit, and has no way to ask for more. */
    private final List<ForeignKey> unchecked;

    private final List<Write> toCheck = new ArrayList<>();

    DirectTable(StageTable stage, Generator generator) {
        this.stage = stage;
        this.generator = generator;
        session = stage.session;
        table = stage.table;
        unchecked = table.foreignKeys().stream()
                .filter(key -> key.deferred() && session.is(Dialect.Product.SQLITE))
                .toList();
    }

    boolean checksReferences() {
        return !unchecked.isEmpty();
    }

    @Override
    public Match find(@Nullable Object[] values) {
        List<@Nullable Object[]> key = Collections.singletonList(stage.keyOf(values));
        return stage.match(stage.read(bulk -> bulk.select(stage.wanted, stage.key.columns, key)));
    }

    @Override
    public @Nullable Object insert(@Nullable Object[] values) {
        Write write = generator.spare(stage.insert(values));
        List<@Nullable Object[]> row = Collections.singletonList(write.row());
        TableInfo.Column id = stage.generatesId(values) ? stage.id : null;
        if (generator.isNeededBy(values)) {
            generator.advance();
        }
        Object given = stage.<@Nullable Object>write(bulk -> {
            if (id != null) {
                return bulk.insertReturning(write.columns(), row, id).get(0);
            }
            bulk.insert(write.columns(), row, true);
            return null;
        });
        generator.saw(generator.idOf(values));
        written(write);
        return given;
    }

    @Override
    public void update(@Nullable Object[] values, Match match) {
        Write write = stage.update(values, null);
        if (!write.columns().isEmpty()) {
            List<@Nullable Object[]> row = Collections.singletonList(write.row());
            expect(match, stage.write(bulk -> bulk.update(write.columns(), stage.key.columns, row, true)));
            written(write);
        }
    }

    @Override
    public void delete(@Nullable Object[] values, Match match) {
        List<@Nullable Object[]> key = Collections.singletonList(stage.keyOf(values));
        expect(match, stage.write(bulk -> bulk.delete(stage.key.columns, key, true)));
    }

    /** Checks the deferred references of the row that has just ended. */
    void endRow() {
        List<Write> writes = List.copyOf(toCheck);
        toCheck.clear();
        writes.forEach(write -> unchecked.forEach(key -> checkReference(key, write)));
    }

    private void written(Write write) {
        if (checksReferences()) {
            toCheck.add(write);
            session.onRollback(() -> toCheck.remove(write));
        }
    }

    private void checkReference(ForeignKey key, Write write) {
        List<String> names =
                write.columns().stream().map(TableInfo.Column::name).toList();
        @Nullable
        Object[] values = key.columns().stream()
                .map(column -> names.contains(column) ? write.row()[names.indexOf(column)] : null)
                .toArray();
        String where = key.parentColumns().stream()
                .map(column -> session.dialect().quote(column) + " = ?")
                .collect(Collectors.joining(" AND "));
        if (!Arrays.asList(values).contains(null)
                && session.select(1, "SELECT 1 FROM " + key.parent() + " WHERE " + where, values)
                        .isEmpty()) {
            throw new RowFault(String.join(", ", key.columns()), "refers to no record of " + key.parent());
        }
    }

    /** A trigger may hide a write, so only a plain table's count is believed. */
    private void expect(Match match, boolean one) {
        if (!one && match.count() == 1 && table.hazard() == null) {
            throw new TransientFailure(
                    "another session changed a record of " + table.name() + " while it was being written.", null);
        }
    }
}
