package io.github.cameletl.script.files;

import io.github.cameletl.engine.RowFault;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** Turns the names that scripts and archives give into paths, and refuses each that leads out of the area. */
final class Fence {

    private static final Pattern DRIVE = Pattern.compile("[A-Za-z]:");

    private final Path root;

    Fence(Path root) {
        this.root = root.toAbsolutePath().normalize();
    }

    Path root() {
        return root;
    }

    Path resolve(String name) {
        return check(root.resolve(relative(name)));
    }

    /** A name that stays below whichever folder it is resolved in. Both slashes separate, on every system. */
    static Path relative(String name) {
        Path path;
        try {
            path = Path.of(name.replace('\\', '/')).normalize();
        } catch (InvalidPathException e) {
            throw new RowFault(null, "\"" + name + "\" cannot be a file name: " + e.getReason());
        }
        if (path.getRoot() != null
                || path.startsWith("..")
                || DRIVE.matcher(name).lookingAt()) {
            throw new RowFault(
                    null,
                    "the path \"" + name + "\" leaves its folder in the Files area;"
                            + " give a relative path without \"..\"");
        }
        return path;
    }

    /** Refuses a path below the root that a symbolic link takes elsewhere, whether or not its file exists yet. */
    Path check(Path path) {
        Path existing = path;
        while (existing != null && !existing.equals(root) && !Files.exists(existing, LinkOption.NOFOLLOW_LINKS)) {
            existing = existing.getParent();
        }
        if (existing != null && !existing.equals(root) && !isReallyInside(existing)) {
            throw new RowFault(
                    null,
                    "the path \"" + name(root, path) + "\" has a symbolic link that does not end in the Files area;"
                            + " put the file itself there");
        }
        return path;
    }

    private boolean isReallyInside(Path existing) {
        try {
            return existing.toRealPath().startsWith(root.toRealPath());
        } catch (IOException danglingLink) {
            return false;
        }
    }

    /** The path as scripts and archives spell it. */
    static String name(Path folder, Path path) {
        return folder.relativize(path).toString().replace(File.separatorChar, '/');
    }
}
