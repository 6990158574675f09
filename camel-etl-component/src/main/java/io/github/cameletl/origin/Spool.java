package io.github.cameletl.origin;

import io.github.cameletl.engine.Fields;
import io.github.cameletl.engine.Row;
import io.github.cameletl.engine.RowSource;
import io.github.cameletl.engine.Rows;
import io.github.cameletl.format.Content;
import io.github.cameletl.job.EtlException;
import io.github.cameletl.job.Format;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** A copy of an origin that gives the same rows on every pass, and holds no cursor or connection open. */
public final class Spool implements RowSource {

    private final Scratch scratch;
    private final Fields fields;
    private final @Nullable String delimiter;
    private long count;

    /** Reads {@code source} to its end now. The source stays the caller's to close. */
    public static RowSource of(RowSource source) {
        try (Rows rows = source.open()) {
            return new Spool(source.name(), rows);
        }
    }

    /** The rows may gain fields as they are read; earlier rows have null for those. */
    Spool(String name, Rows rows) {
        this.scratch = Scratch.of(name, out -> copy(rows, out));
        this.fields = rows.fields();
        this.delimiter = rows.format(Format.DEFAULT).delimiter();
    }

    private void copy(Rows rows, OutputStream out) throws IOException {
        RowBytes encoder = new RowBytes();
        ByteBuffer length = ByteBuffer.allocate(Integer.BYTES);
        for (Row row = rows.next(); row != null; row = rows.next()) {
            ByteBuffer bytes = encoder.encode(row);
            out.write(length.putInt(0, bytes.limit()).array());
            out.write(bytes.array(), bytes.arrayOffset(), bytes.limit());
            count++;
        }
    }

    /** The rows' bytes, which are the same for the same rows. */
    Content content() {
        return scratch;
    }

    @Override
    public String name() {
        return scratch.name();
    }

    @Override
    public Rows open() {
        return new Pass();
    }

    @Override
    public void close() {
        scratch.close();
    }

    private final class Pass implements Rows {

        private final DataInputStream in = new DataInputStream(
                new BufferedInputStream(scratch.open(), (int) Math.min(1 << 16, scratch.size() + 1)));
        private ByteBuffer bytes = ByteBuffer.allocate(512);
        private long read;

        @Override
        public Fields fields() {
            return fields;
        }

        @Override
        public @Nullable Row next() {
            if (read == count) {
                return null;
            }
            try {
                in.readFully(bytes.array(), 0, Integer.BYTES);
                int length = bytes.getInt(0);
                if (length > bytes.capacity()) {
                    bytes = ByteBuffer.allocate(length);
                }
                in.readFully(bytes.array(), 0, length);
            } catch (IOException e) {
                throw new EtlException("The temporary copy of " + name() + " cannot be read: " + e, e);
            }
            read++;
            return RowBytes.decode(bytes.clear(), fields.names().size());
        }

        @Override
        public double progress() {
            return count == 0 ? 1 : (double) read / count;
        }

        @Override
        public Format format(Format declared) {
            return declared.orDelimiter(delimiter);
        }

        @Override
        public void close() {}
    }
}
