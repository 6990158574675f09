package io.github.cameletl.format;

import io.github.cameletl.job.EtlException;
import java.io.IOException;
import java.io.InputStream;

/** Bytes that can be read from their start any number of times. */
public interface Content {

    /** What messages call it. */
    String name();

    InputStream open() throws IOException;

    long size() throws IOException;

    default EtlException unreadable(IOException cause) {
        return new EtlException(name() + " cannot be read: " + cause.getMessage(), cause);
    }
}
