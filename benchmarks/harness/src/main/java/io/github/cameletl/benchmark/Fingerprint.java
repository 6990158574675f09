package io.github.cameletl.benchmark;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The count and checksum of some rows, whatever their order. NULL differs from empty text. */
record Fingerprint(long rows, long checksum) {

    static final Fingerprint EMPTY = new Fingerprint(0, 0);

    /** Reads one row's cells, counted from 0. */
    interface Cells<E extends Exception> {
        @Nullable
        String get(int index) throws E;
    }

    /** Of rows as a CSV file has them, where an empty cell is NULL. */
    static Fingerprint of(Stream<List<String>> rows, List<Kind> kinds) {
        return rows.map(row -> EMPTY.plus(kinds, i -> row.get(i).isEmpty() ? null : row.get(i)))
                .reduce(EMPTY, (a, b) -> new Fingerprint(a.rows + b.rows, a.checksum + b.checksum));
    }

    static Fingerprint of(ResultSet result, List<Kind> kinds) throws SQLException {
        Fingerprint sum = EMPTY;
        while (result.next()) {
            sum = sum.plus(kinds, i -> result.getString(i + 1));
        }
        return sum;
    }

    private <E extends Exception> Fingerprint plus(List<Kind> kinds, Cells<E> cells) throws E {
        long hash = 0;
        for (int i = 0; i < kinds.size(); i++) {
            String cell = cells.get(i);
            hash = (hash
                            + (cell == null
                                    ? 1L << 32
                                    : kinds.get(i).canonical(cell).hashCode()))
                    * 0x9E3779B97F4A7C15L;
            // Without this step the sum would be linear, and two rows could swap a value unnoticed.
            hash ^= hash >>> 29;
        }
        return new Fingerprint(rows + 1, checksum + hash);
    }

    @Override
    public String toString() {
        return rows + " rows with checksum " + Long.toHexString(checksum);
    }
}
