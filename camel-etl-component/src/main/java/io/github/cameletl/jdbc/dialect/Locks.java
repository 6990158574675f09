package io.github.cameletl.jdbc.dialect;

import io.github.cameletl.jdbc.dialect.Dialect.Undo;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.OverlappingFileLockException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Named locks for databases that have none. Each is one byte of a file, so the system frees it when we die. */
final class Locks {

    /** Closing any channel on a file drops all of the process's locks on it, so a file has only one channel. */
    private static final Map<Path, LockFile> FILES = new HashMap<>();

    private static final Set<List<String>> IN_MEMORY = ConcurrentHashMap.newKeySet();

    private record LockFile(FileChannel channel, Set<FileLock> held) {}

    private Locks() {}

    /** A name as 62 bits, which are a valid file position and fit every database's lock key. */
    static long key(String name) {
        try {
            byte[] hash = MessageDigest.getInstance("SHA-256").digest(name.getBytes(StandardCharsets.UTF_8));
            return ByteBuffer.wrap(hash).getLong() >>> 2;
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    /** For a database that no other process can see. */
    static @Nullable Undo inMemory(String database, String name) {
        List<String> key = List.of(database, name);
        AtomicBoolean held = new AtomicBoolean(IN_MEMORY.add(key));
        if (!held.get()) {
            return null;
        }
        return () -> {
            if (held.getAndSet(false)) {
                IN_MEMORY.remove(key);
            }
        };
    }

    /** The file is left in place: deleting it would let two processes lock two files of one name. */
    static synchronized @Nullable Undo inFile(Path path, String name) throws SQLException {
        try {
            LockFile file = FILES.get(path);
            if (file == null) {
                FileChannel channel = FileChannel.open(path, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
                file = new LockFile(channel, new HashSet<>());
                FILES.put(path, file);
            }
            return lock(path, file, key(name));
        } catch (IOException e) {
            throw new SQLException("Cannot lock " + path + ": " + e, e);
        }
    }

    private static @Nullable Undo lock(Path path, LockFile file, long position) throws IOException {
        try {
            FileLock lock = file.channel().tryLock(position, 1, false);
            if (lock == null) {
                return null;
            }
            file.held().add(lock);
            return () -> release(path, file, lock);
        } catch (OverlappingFileLockException heldInThisProcess) {
            return null;
        } finally {
            closeIfIdle(path, file);
        }
    }

    private static synchronized void release(Path path, LockFile file, FileLock lock) throws SQLException {
        try {
            if (file.held().remove(lock)) {
                lock.release();
                closeIfIdle(path, file);
            }
        } catch (IOException e) {
            throw new SQLException("Cannot unlock " + path + ": " + e, e);
        }
    }

    private static void closeIfIdle(Path path, LockFile file) throws IOException {
        if (file.held().isEmpty()) {
            FILES.remove(path);
            file.channel().close();
        }
    }
}
