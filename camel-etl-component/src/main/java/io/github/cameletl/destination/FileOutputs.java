package io.github.cameletl.destination;

import io.github.cameletl.engine.Destination;
import io.github.cameletl.engine.Outputs;
import io.github.cameletl.engine.Reject;
import io.github.cameletl.engine.Transaction;
import io.github.cameletl.format.FileLayout;
import io.github.cameletl.format.RejectFile;
import io.github.cameletl.job.EtlException;
import io.github.cameletl.job.Format;
import io.github.cameletl.job.Stage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A run's destination files and its reject file. */
public final class FileOutputs implements Outputs, AutoCloseable {

    private final Path folder;
    private final String runKey;
    private final boolean append;
    private final Transaction transaction;
    private final Map<Path, PartFile> open = new LinkedHashMap<>();

    /**
     * @param runKey keeps apart the unfinished files of different runs
     * @param append whether new rows follow what a file already holds, as a replay's do
     */
    public FileOutputs(Path folder, String runKey, boolean append, Transaction transaction) {
        this.folder = folder;
        this.runKey = runKey;
        this.append = append;
        this.transaction = transaction;
    }

    @Override
    public Destination open(Stage.File file, List<String> columns, @Nullable Long length) {
        Path target = target(file.path());
        FileLayout layout = FileLayout.of(target, file.format(), columns);
        try {
            Files.createDirectories(target.getParent());
            boolean extend = length == null && append && Files.exists(target);
            if (extend) {
                Files.copy(target, part(target), StandardCopyOption.REPLACE_EXISTING);
            }
            long kept = extend ? Files.size(target) - layout.tail().length : Objects.requireNonNullElse(length, 0L);
            PartFile part = new PartFile(part(target), layout, kept);
            release(open.put(target, part));
            transaction.join(part);
            if (length == null && !extend) {
                part.append(layout.head());
                keepPermissions(target);
            }
            return part;
        } catch (IOException e) {
            throw new EtlException(target + " cannot be written: " + e, e);
        }
    }

    @Override
    public long length(Stage.File file) {
        return Objects.requireNonNull(open.get(target(file.path()))).length();
    }

    @Override
    public void settle() {
        open.values().forEach(PartFile::settle);
    }

    @Override
    public void sync() {
        open.values().forEach(PartFile::sync);
    }

    @Override
    public void publish(Stage.File file, List<String> columns, long length) {
        Path target = target(file.path());
        release(open.remove(target));
        if (!Files.exists(part(target))) {
            return;
        }
        try {
            FileLayout layout = FileLayout.of(target, file.format(), columns);
            PartFile part = new PartFile(part(target), layout, length);
            try {
                part.append(layout.tail());
                part.sync();
            } finally {
                part.close();
            }
            Files.move(part(target), target, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw new EtlException(
                    target + " could not be put in place: " + e + ". Run the job again to retry that.", e);
        }
    }

    @Override
    public void discard() {
        List<Path> targets = List.copyOf(open.keySet());
        close();
        for (Path target : targets) {
            try {
                Files.deleteIfExists(part(target));
            } catch (IOException e) {
                throw new EtlException(e.toString(), e);
            }
        }
    }

    @Override
    public void writeRejects(String path, List<String> fields, Iterator<Reject> rejects, Format origin) {
        RejectFile.write(target(path), fields, rejects, origin);
    }

    @Override
    public void close() {
        open.values().forEach(this::release);
        open.clear();
    }

    private void release(@Nullable PartFile part) {
        if (part != null) {
            transaction.leave(part);
            part.close();
        }
    }

    /** Whoever could not read the old file must not read the new one. */
    private void keepPermissions(Path target) throws IOException {
        if (Files.exists(target) && Files.getFileAttributeView(target, PosixFileAttributeView.class) != null) {
            Files.setPosixFilePermissions(part(target), Files.getPosixFilePermissions(target));
        }
    }

    private Path target(String path) {
        Path target = folder.resolve(path).toAbsolutePath().normalize();
        if (Files.exists(target) && !Files.isRegularFile(target)) {
            throw new EtlException(target + " is not a regular file, so it cannot be replaced. Name a file.");
        }
        return target;
    }

    private Path part(Path target) {
        return target.resolveSibling("." + target.getFileName() + "." + runKey.substring(0, 12) + ".part");
    }
}
