package io.github.cameletl.jdbc;

import java.sql.ResultSet;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** Sizes each fetch from the rows seen so far, so that narrow rows take few round trips and wide ones little heap. */
final class FetchSize {

    static final int FIRST = 4;

    private static final long BYTES = 4 << 20;
    private static final int FIELD_BYTES = 32;

    private final int most;
    private int size = FIRST;
    private int left = FIRST;
    private long widest = 1;

    FetchSize(int most) {
        this.most = most;
    }

    void saw(@Nullable Object[] row, ResultSet results) throws SQLException {
        long bytes = 0;
        for (Object value : row) {
            bytes += FIELD_BYTES
                    + (value instanceof String text ? 2L * text.length() : 0)
                    + (value instanceof byte[] binary ? 2L * binary.length : 0);
        }
        widest = Math.max(widest, bytes);
        if (--left == 0) {
            size = (int) Math.max(1, Math.min(Math.min(2L * size, most), BYTES / widest));
            left = size;
            // One huge row must not slow the rest for ever.
            widest -= widest / 16;
            results.setFetchSize(size);
        }
    }
}
