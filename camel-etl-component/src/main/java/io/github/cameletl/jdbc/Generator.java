package io.github.cameletl.jdbc;


import io.github.cameletl.engine.Destination;
import io.github.cameletl.engine.Fill;
import io.github.cameletl.engine.Report;
import io.github.cameletl.jdbc.dialect.Failure;
import io.github.cameletl.jdbc.dialect.TableInfo;
import io.github.cameletl.value.ColumnType;
import java.sql.SQLException;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Keeps a table's identity column usable when a stage gives it values of its own. */
final class Generator {

    private final StageTable stage;
    private final Report report;
    /** -1 if the stage fills no such column. */
    private final int position;

    private long highest = Long.MIN_VALUE;
    private long passed = Long.MIN_VALUE;
    private boolean stuck;

    /** @param preview a sequence does not roll back, so a preview leaves it alone */
    Generator(StageTable stage, Report report, boolean preview) {
        this.stage = stage;
        this.report = report;
        stuck = preview;
        position = IntStream.range(0, stage.columns.size())
                .filter(i -> stage.columns.get(i).fill() == Fill.KEY
                        && stage.columns.get(i).type().kind() == ColumnType.Kind.INTEGER)
                .findFirst()
                .orElse(-1);
    }

    /** Whether this insert leaves to the database an id that other rows may have given themselves. */
    boolean isNeededBy(@Nullable Object[] values) {
        return position >= 0 && values[position] == Destination.OMIT;
    }

    /** The id that these values give the column; {@link Long#MIN_VALUE} if none. */
    long idOf(@Nullable Object[] values) {
        return position >= 0 && values[position] instanceof Long id ? id : Long.MIN_VALUE;
    }

    /** Takes note of an id that was inserted. */
    void saw(long id) {
        highest = Math.max(highest, id);
    }

    void advance() {
        if (highest <= passed || stuck) {
            return;
        }
        TableInfo.Column column = stage.columns.get(position);
        stage.session.read(link -> {
            try {
                link.dialect.advanceGenerator(link.connection, stage.table, column, highest);
            } catch (SQLException e) {
                Failure failure = link.dialect.classify(e);
                if (failure.blame() == Failure.Blame.TRANSIENT) {
                    throw e;
                }
                stuck = true;
                report.warn("The generator of " + stage.table.name() + "." + column.name() + " could not be moved past"
                        + " the ids that were loaded: " + failure.reason());
            }
            return true;
        });
        passed = highest;
    }
}
