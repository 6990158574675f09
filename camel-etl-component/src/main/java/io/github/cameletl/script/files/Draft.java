package io.github.cameletl.script.files;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Comparator;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Stream;

/** A hidden file or folder in which work is done out of sight. Closing it removes whatever has not been published. */
record Draft(Path path) implements Closeable {

    static Draft in(Path folder) throws IOException {
        return new Draft(makeFolder(folder).resolve(".etl-" + UUID.randomUUID() + ".tmp"));
    }

    /** Creates the folder that a file is to be in. */
    static Path makeParent(Path file) throws IOException {
        return makeFolder(Objects.requireNonNull(file.getParent()));
    }

    static Path makeFolder(Path folder) throws IOException {
        // Before JDK 17.0.14, createDirectories fails on a link to a folder.
        return Files.isDirectory(folder) ? folder : Files.createDirectories(folder);
    }

    /** Puts a finished file in place in one step, over any file that is there. */
    static void publish(Path finished, Path target) throws IOException {
        makeParent(target);
        Files.move(finished, target, StandardCopyOption.ATOMIC_MOVE);
    }

    @Override
    public void close() throws IOException {
        if (Files.exists(path, LinkOption.NOFOLLOW_LINKS)) {
            try (Stream<Path> tree = Files.walk(path)) {
                for (Path left : tree.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(left);
                }
            }
        }
    }
}
