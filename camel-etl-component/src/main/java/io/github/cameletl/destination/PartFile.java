package io.github.cameletl.destination;

import io.github.cameletl.engine.Destination;
import io.github.cameletl.engine.Participant;
import io.github.cameletl.engine.RowFault;
import io.github.cameletl.format.FileLayout;
import io.github.cameletl.job.EtlException;
import io.github.cameletl.value.BadValue;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** A destination file while it is being written: a hidden file beside it, which can be cut back to any mark. */
final class PartFile implements Destination, Participant {

    private static final int BUFFER = 1 << 17;

    private final Path path;
    private final FileLayout layout;
    private final FileChannel channel;
    private final ByteBuffer buffer = ByteBuffer.allocate(BUFFER);
    private final Deque<Mark> marks = new ArrayDeque<>();

    /** How much of the file is on disk and wanted. */
    private long flushed;

    private Mark settled;
    /** The head and the records so far; right only if the layout limits them. */
    private long lines;

    private long synced = -1;

    /** @param length how much of an earlier attempt's file to keep */
    PartFile(Path path, FileLayout layout, long length) throws IOException {
        this.path = path;
        this.layout = layout;
        if (length > 0 && (!Files.exists(path) || Files.size(path) < length)) {
            throw new EtlException("the unfinished file " + path + " is missing or cut short. Use --restart.");
        }
        channel = FileChannel.open(path, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        if (channel.tryLock() == null) {
            // A database can fence off a runner that is only paused, but a file cannot.
            channel.close();
            throw new EtlException("another runner still has the unfinished file " + path + " open. End it first.");
        }
        flushed = length;
        lines = layout.lineLimit() == Long.MAX_VALUE
                ? 0
                : length > 0 ? countLines(path, length) : Math.min(1, layout.head().length);
        settled = here();
    }

    private record Mark(long length, long lines) {}

    private Mark here() {
        return new Mark(length(), lines);
    }

    private static long countLines(Path path, long length) throws IOException {
        long count = 0;
        try (InputStream in = Files.newInputStream(path)) {
            for (long left = length; left > 0; left -= BUFFER) {
                for (byte b : in.readNBytes((int) Math.min(left, BUFFER))) {
                    count += b == '\n' ? 1 : 0;
                }
            }
        }
        return count;
    }

    @Override
    public @Nullable Object insert(@Nullable Object[] values) {
        @Nullable Object[] record = values;
        for (int i = 0; i < values.length; i++) {
            if (values[i] == OMIT) {
                record = record == values ? values.clone() : record;
                record[i] = null;
            }
        }
        try {
            byte[] bytes = layout.record(record);
            if (lines == layout.lineLimit()) {
                throw new EtlException("a sheet holds " + lines
                        + " rows, header included, and there are more. Write CSV instead, or split the rows.");
            }
            append(bytes);
            lines++;
        } catch (BadValue e) {
            throw new RowFault(null, String.valueOf(e.getMessage()));
        }
        return null;
    }

    void append(byte[] bytes) {
        if (bytes.length > buffer.remaining()) {
            flush();
        }
        if (bytes.length > BUFFER) {
            write(ByteBuffer.wrap(bytes));
        } else {
            buffer.put(bytes);
        }
    }

    long length() {
        return flushed + buffer.position();
    }

    void settle() {
        settled = here();
    }

    void sync() {
        if (synced != length() && channel.isOpen()) {
            flush();
            try {
                channel.truncate(flushed);
                channel.force(false);
            } catch (IOException e) {
                throw failed(e);
            }
            synced = flushed;
        }
    }

    void close() {
        try {
            channel.close();
        } catch (IOException e) {
            throw failed(e);
        }
    }

    @Override
    public void mark() {
        marks.push(here());
    }

    @Override
    public void undo() {
        cutTo(marks.pop());
    }

    @Override
    public void keep() {
        marks.pop();
    }

    @Override
    public void rollback() {
        marks.clear();
        cutTo(settled);
    }

    private void cutTo(Mark mark) {
        long length = mark.length();
        lines = mark.lines();
        if (length != length()) {
            buffer.position((int) Math.max(0, length - flushed));
            flushed = Math.min(flushed, length);
            synced = -1;
        }
    }

    private void flush() {
        write(buffer.flip());
        buffer.clear();
    }

    private void write(ByteBuffer bytes) {
        try {
            while (bytes.hasRemaining()) {
                flushed += channel.write(bytes, flushed);
            }
        } catch (IOException e) {
            throw failed(e);
        }
    }

    private EtlException failed(IOException cause) {
        return new EtlException(path + " could not be written: " + cause, cause);
    }
}
