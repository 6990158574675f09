package io.github.cameletl.script.files;

import io.github.cameletl.engine.RowFault;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/** Expands one archive out of sight, and moves its files into place only when every entry has proved sound. */
final class Extraction {

    private final Fence fence;
    private final Limits limits;
    private final Path archive;
    private final Path folder;
    private final byte[] buffer = new byte[1 << 16];
    private long expanded;

    Extraction(Fence fence, Limits limits, Path archive, Path folder) {
        this.fence = fence;
        this.limits = limits;
        this.archive = archive;
        this.folder = folder;
    }

    void run() throws IOException {
        try (ZipFile zip = new ZipFile(archive.toFile());
                Draft draft = Draft.in(fence.root())) {
            List<Item> items = plan(zip);
            for (Item item : items) {
                if (item.isFolder()) {
                    Draft.makeFolder(draft.path().resolve(item.path()));
                } else {
                    expand(zip, item.entry(), draft.path().resolve(item.path()));
                }
            }
            Draft.makeFolder(folder);
            for (Item item : items) {
                if (item.isFolder()) {
                    Draft.makeFolder(folder.resolve(item.path()));
                } else {
                    Draft.publish(draft.path().resolve(item.path()), folder.resolve(item.path()));
                }
            }
        }
    }

    /** Refuses all that can be refused before a byte is written. */
    private List<Item> plan(ZipFile zip) throws IOException {
        if (zip.size() > limits.entries()) {
            throw tooLarge("has " + zip.size() + " entries, limit " + limits.entries());
        }
        List<Item> items = new ArrayList<>();
        long declared = 0;
        for (ZipEntry entry : Collections.list(zip.entries())) {
            Item item = new Item(entry, Fence.relative(entry.getName()));
            requireRoom(fence.check(folder.resolve(item.path())), item.isFolder());
            declared += entry.getSize();
            requireWithinLimit(declared);
            items.add(item);
        }
        return items;
    }

    /** A file where a folder is needed, or the reverse, would stop the move half way. */
    private static void requireRoom(Path target, boolean forFolder) throws FileAlreadyExistsException {
        Path existing = target;
        while (existing != null && !Files.exists(existing)) {
            existing = existing.getParent();
        }
        if (existing != null && Files.isDirectory(existing) != (forFolder || !existing.equals(target))) {
            throw new FileAlreadyExistsException(existing.toString());
        }
    }

    private void expand(ZipFile zip, ZipEntry entry, Path file) throws IOException {
        Draft.makeParent(file);
        // ZipFile checks neither the size that an entry declares nor its checksum.
        CRC32 checksum = new CRC32();
        try (InputStream in = zip.getInputStream(entry);
                OutputStream out = Files.newOutputStream(file, StandardOpenOption.CREATE_NEW)) {
            for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
                expanded += count;
                requireWithinLimit(expanded);
                checksum.update(buffer, 0, count);
                out.write(buffer, 0, count);
            }
        }
        if (checksum.getValue() != entry.getCrc()) {
            throw new ZipException("the entry \"" + entry.getName() + "\" is damaged");
        }
    }

    private void requireWithinLimit(long bytes) {
        if (bytes > limits.expandedBytes()) {
            throw tooLarge("expands past the limit of " + limits.expandedBytes() + " bytes");
        }
    }

    private RowFault tooLarge(String reason) {
        return new RowFault(
                null, "the archive \"" + Fence.name(fence.root(), archive) + "\" " + reason + "; split it up");
    }

    private record Item(ZipEntry entry, Path path) {
        boolean isFolder() {
            return entry.isDirectory() || entry.getName().endsWith("\\");
        }
    }
}
