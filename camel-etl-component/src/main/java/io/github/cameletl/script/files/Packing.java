package io.github.cameletl.script.files;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Packs a folder into an archive, which may itself lie in that folder. */
final class Packing {

    private Packing() {}

    static void pack(Fence fence, Path folder, Path archive) throws IOException {
        List<Path> contents = contents(fence, folder, archive);
        try (Draft draft = Draft.in(Draft.makeParent(archive))) {
            try (ZipOutputStream zip =
                    new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(draft.path())))) {
                for (Path path : contents) {
                    add(zip, Fence.name(folder, path), path);
                }
            }
            Draft.publish(draft.path(), archive);
        }
    }

    private static List<Path> contents(Fence fence, Path folder, Path archive) throws IOException {
        if (!Files.isDirectory(folder)) {
            throw new NotDirectoryException(folder.toString());
        }
        try (Stream<Path> tree = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
            return tree.map(fence::check)
                    .filter(path -> !path.equals(folder) && !path.equals(archive))
                    .sorted()
                    .toList();
        }
    }

    private static void add(ZipOutputStream zip, String name, Path path) throws IOException {
        ZipEntry entry = new ZipEntry(Files.isDirectory(path) ? name + "/" : name);
        entry.setLastModifiedTime(Files.getLastModifiedTime(path));
        zip.putNextEntry(entry);
        if (Files.isRegularFile(path)) {
            Files.copy(path, zip);
        }
        zip.closeEntry();
    }
}
