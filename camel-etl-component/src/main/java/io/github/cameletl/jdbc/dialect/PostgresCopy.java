package io.github.cameletl.jdbc.dialect;

import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;

/** Sends rows by COPY, in pieces, so that the server stores one while the next is encoded. */
final class PostgresCopy {

    private static final int PIECE_BYTES = 16 << 10;

    /** The signature, no flags and no header extension. */
    private static final byte[] HEADER = "PGCOPY\n\377\r\n\0\0\0\0\0\0\0\0\0".getBytes(StandardCharsets.ISO_8859_1);

    private final PGConnection connection;
    private final PostgresEncoder encoder;

    PostgresCopy(PGConnection connection, PostgresEncoder encoder) {
        this.connection = connection;
        this.encoder = encoder;
    }

    /** Copies into {@code target}, which is a table and its columns in parentheses. */
    void send(String target, PostgresWire[] wires, List<@Nullable Object[]> rows) throws SQLException {
        boolean binary = !Arrays.asList(wires).contains(PostgresWire.LITERAL);
        CopyIn copy =
                connection.getCopyAPI().copyIn("COPY " + target + " FROM STDIN" + (binary ? " (FORMAT binary)" : ""));
        try {
            encoder.clear();
            if (binary) {
                encoder.raw(HEADER);
            }
            for (@Nullable Object[] row : rows) {
                if (binary) {
                    binaryRow(wires, row);
                } else {
                    textRow(wires.length, row);
                }
                if (encoder.size() >= PIECE_BYTES) {
                    copy.writeToCopy(encoder.bytes(), 0, encoder.size());
                    copy.flushCopy();
                    encoder.clear();
                }
            }
            if (binary) {
                encoder.int16(-1);
            }
            copy.writeToCopy(encoder.bytes(), 0, encoder.size());
            copy.endCopy();
        } catch (SQLException | RuntimeException | Error e) {
            cancel(copy, e);
            throw e;
        }
    }

    private void binaryRow(PostgresWire[] wires, @Nullable Object[] row) throws SQLException {
        encoder.int16(wires.length);
        for (int i = 0; i < wires.length; i++) {
            encoder.binary(wires[i], row[i]);
        }
    }

    private void textRow(int width, @Nullable Object[] row) {
        for (int i = 0; i < width; i++) {
            encoder.text(row[i], i == width - 1 ? '\n' : '\t');
        }
    }

    /** While a copy is active, the driver makes every other command wait, a rollback included. */
    private static void cancel(CopyIn copy, Throwable failure) {
        try {
            if (copy.isActive()) {
                copy.cancelCopy();
            }
        } catch (SQLException e) {
            failure.addSuppressed(e);
        }
    }
}
