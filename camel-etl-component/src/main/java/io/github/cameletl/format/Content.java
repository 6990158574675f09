package io.github.cameletl.format;

import io.github.cameletl.job.EtlException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Bytes that can be read from their start any number of times. */
public interface Content {

    /** What messages call it. */
    String name();

    InputStream open() throws IOException;

    long size() throws IOException;

    /** A regular file, read in place. */
    static Content of(Path file) {
        record InPlace(String name, Path path) implements Content {
            @Override
            public InputStream open() throws IOException {
                return Files.newInputStream(path);
            }

            @Override
            public long size() throws IOException {
                return Files.size(path);
            }
        }
        return new InPlace(String.valueOf(file.getFileName()), file);
    }

    default EtlException unreadable(IOException cause) {
        return new EtlException(name() + " cannot be read: " + cause.getMessage(), cause);
    }
}
