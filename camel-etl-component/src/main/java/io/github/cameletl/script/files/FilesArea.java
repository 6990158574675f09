package io.github.cameletl.script.files;

import io.github.cameletl.engine.RowFault;
import io.github.cameletl.job.EtlException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The folder whose files scripts may use. Names are relative to it, and one that leads out of it is a
 * {@link RowFault}. A method that answers false has logged why. Folders are created as needed, the area's own included,
 * and a file appears whole or not at all.
 */
public final class FilesArea {

    private static final Logger LOG = LoggerFactory.getLogger(FilesArea.class);

    private final Fence fence;
    private final Limits limits;

    public FilesArea(Path root) {
        this(root, Limits.STANDARD);
    }

    FilesArea(Path root, Limits limits) {
        this.fence = new Fence(root);
        this.limits = limits;
    }

    /** False for a folder. */
    public boolean exists(String name) {
        return Files.isRegularFile(fence.resolve(name));
    }

    /** Never replaces a file. */
    public boolean move(String from, String to) {
        Path source = fence.resolve(from);
        Path target = file(to);
        return attempt("move", from, () -> {
            requireFile(source);
            Draft.makeParent(target);
            Files.move(source, target);
        });
    }

    /** Never replaces a file. */
    public boolean copy(String from, String to) {
        Path source = fence.resolve(from);
        Path target = file(to);
        return attempt("copy", from, () -> {
            requireFile(source);
            try (Draft draft = Draft.in(Draft.makeParent(target))) {
                Files.move(Files.copy(source, draft.path()), target);
            }
        });
    }

    /** False if there was no such file. */
    public boolean delete(String name) {
        Path file = fence.resolve(name);
        return Files.isRegularFile(file) && attempt("delete", name, () -> Files.delete(file));
    }

    /** The file's UTF-8 text without a byte order mark, or the empty text if there is no such file. */
    public String read(String name) {
        if (Files.notExists(fence.resolve(name))) {
            return "";
        }
        try {
            String text = StandardCharsets.UTF_8
                    .newDecoder()
                    .decode(ByteBuffer.wrap(readBytes(name)))
                    .toString();
            return text.startsWith("\uFEFF") ? text.substring(1) : text;
        } catch (CharacterCodingException e) {
            throw new RowFault(null, "the file \"" + name + "\" is not UTF-8 text; save it as UTF-8");
        }
    }

    /** Unlike {@link #read}, refuses a missing file, so that an attachment is never silently empty. */
    public byte[] readBytes(String name) {
        Path file = fence.resolve(name);
        if (!Files.isRegularFile(file)) {
            throw new RowFault(null, "the Files area has no file \"" + name + "\"");
        }
        try {
            long size = Files.size(file);
            if (size > limits.readBytes()) {
                throw new RowFault(
                        null,
                        "the file \"" + name + "\" has " + size + " bytes, limit " + limits.readBytes()
                                + "; read a file of this size as a job's origin");
            }
            return Files.readAllBytes(file);
        } catch (IOException e) {
            throw new EtlException("Cannot read \"" + name + "\" in the Files area: " + e, e);
        }
    }

    /** Writes UTF-8, over any file of that name. */
    public boolean write(String name, String text) {
        Path target = file(name);
        return attempt("write", name, () -> {
            try (Draft draft = Draft.in(Draft.makeParent(target))) {
                Draft.publish(Files.writeString(draft.path(), text), target);
            }
        });
    }

    /** Replaces files of the same names. An archive that is damaged or refused leaves nothing behind. */
    public boolean extract(String zip, String folder) {
        Path archive = fence.resolve(zip);
        Path target = fence.resolve(folder);
        return attempt("extract", zip, () -> {
            requireFile(archive);
            new Extraction(fence, limits, archive, target).run();
        });
    }

    /** Packs what the folder holds, at any depth, over any file of the archive's name. */
    public boolean zip(String folder, String zip) {
        Path source = fence.resolve(folder);
        Path archive = file(zip);
        return attempt("zip", folder, () -> Packing.pack(fence, source, archive));
    }

    private Path file(String name) {
        Path path = fence.resolve(name);
        if (path.equals(fence.root())) {
            throw new RowFault(null, "\"" + name + "\" is the Files area itself; name a file in it");
        }
        return path;
    }

    private static void requireFile(Path path) throws NoSuchFileException {
        if (!Files.isRegularFile(path)) {
            throw new NoSuchFileException(path.toString());
        }
    }

    private static boolean attempt(String verb, String name, Work work) {
        try {
            work.run();
            return true;
        } catch (IOException | UncheckedIOException e) {
            LOG.warn("Cannot {} \"{}\" in the Files area: {}", verb, name, e.toString());
            return false;
        }
    }

    @FunctionalInterface
    private interface Work {
        void run() throws IOException;
    }
}
