package io.github.cameletl.jdbc;

import io.github.cameletl.engine.Fill;
import io.github.cameletl.jdbc.dialect.Dialect;
import io.github.cameletl.jdbc.dialect.TableInfo;
import io.github.cameletl.value.ColumnType;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Tells a queued insert's id before the insert is sent. */
sealed interface Ids {

    static Ids of(StageTable stage) {
        TableInfo.Column id = stage.id;
        String generator = id == null ? null : id.generator();
        if (generator != null && stage.session.is(Dialect.Product.POSTGRESQL)) {
            return new Drawn(stage.session, generator);
        }
        boolean counts = id != null && id.fill() == Fill.KEY && id.type().kind() == ColumnType.Kind.INTEGER;
        return new Guessed(counts);
    }

    /**
     * Null if only an insert can tell.
     *
     * @param expected about how many more will be asked for
     */
    @Nullable
    Object next(int expected);

    /** A segment has ended. */
    void end(boolean rolledBack);

    /** Draws ids from the table's own sequence, to be inserted with their records. */
    final class Drawn implements Ids {

        private final Session session;
        private final String sql;
        private final List<Object> pool = new ArrayList<>();
        private int used;
        private long connection;

        Drawn(Session session, String generator) {
            this.session = session;
            sql = "SELECT " + generator + " FROM generate_series(1, ?::int)";
        }

        @Override
        public Object next(int expected) {
            if (connection != session.disconnections()) {
                // A server that has crashed gives out again the ids that no commit followed.
                connection = session.disconnections();
                pool.clear();
                used = 0;
            }
            if (used == pool.size()) {
                for (List<@Nullable Object> row :
                        session.select(Integer.MAX_VALUE, sql, (long) Math.max(1, expected))) {
                    pool.add(Objects.requireNonNull(row.get(0)));
                }
            }
            return pool.get(used++);
        }

        @Override
        public void end(boolean rolledBack) {
            // Ids that were rolled back or not needed serve the next segment, which leaves fewer gaps.
            pool.subList(0, rolledBack ? 0 : used).clear();
            used = 0;
        }
    }

    /**
     * Expects auto-increment ids to go on from the last one. The database still gives each id itself, and the flush
     * checks every one against its guess.
     */
    final class Guessed implements Ids {

        private static final int MAX_MISSES = 3;

        private boolean possible;
        private @Nullable Long last;
        private int misses;

        Guessed(boolean possible) {
            this.possible = possible;
        }

        @Override
        public @Nullable Object next(int expected) {
            last = last == null || !possible ? null : last + 1;
            return last;
        }

        void saw(@Nullable Object id) {
            last = id instanceof Long number ? number : null;
        }

        /** Where other sessions keep inserting too, guessing only costs time. */
        boolean check(boolean right) {
            misses = right ? 0 : misses + 1;
            return right;
        }

        @Override
        public void end(boolean rolledBack) {
            possible &= misses < MAX_MISSES;
            last = rolledBack ? null : last;
        }
    }
}
