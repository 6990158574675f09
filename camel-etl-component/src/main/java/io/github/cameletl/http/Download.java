package io.github.cameletl.http;

import io.github.cameletl.job.EtlException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;

/** A reply's body as it arrives: in memory while it is short, then in an owner-only temporary file. */
final class Download implements AutoCloseable {

    private static final int IN_MEMORY = 1 << 20;

    private final ByteArrayOutputStream memory = new ByteArrayOutputStream();
    private @Nullable Path file;
    private long size;
    private boolean closed;

    /** Called on the HTTP client's threads. */
    synchronized void append(byte[] bytes) {
        if (closed) {
            return;
        }
        memory.writeBytes(bytes);
        size += bytes.length;
        if (memory.size() > IN_MEMORY) {
            spill();
        }
    }

    synchronized long size() {
        return size;
    }

    synchronized InputStream open() throws IOException {
        return file == null ? new ByteArrayInputStream(memory.toByteArray()) : Files.newInputStream(spill());
    }

    private Path spill() {
        try {
            file = file == null ? Files.createTempFile("camel-etl-", ".reply") : file;
            Files.write(file, memory.toByteArray(), StandardOpenOption.APPEND);
            memory.reset();
            return file;
        } catch (IOException e) {
            throw new EtlException("a reply cannot be kept in the temporary folder: " + e, e);
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        if (file != null) {
            file.toFile().delete();
        }
    }
}
