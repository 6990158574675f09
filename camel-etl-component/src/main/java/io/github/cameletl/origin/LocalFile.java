package io.github.cameletl.origin;

import io.github.cameletl.format.Content;
import io.github.cameletl.job.EtlException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A file that is read in place. One that can be read only once, such as a pipe, is copied on first use. */
final class LocalFile implements AutoCloseable {

    private final Path path;
    private @Nullable Scratch copy;

    LocalFile(Path path) {
        this.path = path;
    }

    String name() {
        return Objects.requireNonNullElse(path.getFileName(), path).toString();
    }

    /** Looks at the file only now, since a script may make it after the job has started. */
    synchronized Content content() {
        if (copy != null) {
            return copy;
        }
        if (!Files.exists(path)) {
            throw refusal("does not exist. Check the path.");
        }
        if (Files.isDirectory(path)) {
            throw refusal("is a folder. Name a file in it.");
        }
        if (!Files.isReadable(path)) {
            throw refusal("may not be read. Check its permissions.");
        }
        if (Files.isRegularFile(path)) {
            return Content.of(path);
        }
        copy = Scratch.of(name(), out -> Files.copy(path, out));
        return copy;
    }

    private EtlException refusal(String problem) {
        return new EtlException("The file " + path.toAbsolutePath().normalize() + " " + problem);
    }

    @Override
    public synchronized void close() {
        if (copy != null) {
            copy.close();
        }
    }
}
