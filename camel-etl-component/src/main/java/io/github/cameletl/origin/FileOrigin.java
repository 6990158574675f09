package io.github.cameletl.origin;

import io.github.cameletl.engine.RowSource;
import io.github.cameletl.engine.Rows;
import io.github.cameletl.format.FileType;
import io.github.cameletl.job.Format;
import java.nio.file.Path;
import org.apache.camel.CamelContext;

/** The rows of a file. It is first looked at when it is opened. */
public final class FileOrigin implements RowSource {

    private final CamelContext context;
    private final LocalFile file;
    private final Format format;

    public FileOrigin(CamelContext context, Path path, Format format) {
        this.context = context;
        this.file = new LocalFile(path);
        this.format = format;
    }

    @Override
    public String name() {
        return file.name();
    }

    @Override
    public Rows open() {
        return FileType.open(context, file.content(), format);
    }

    @Override
    public void close() {
        file.close();
    }
}
