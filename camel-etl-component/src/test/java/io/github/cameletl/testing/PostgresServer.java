package io.github.cameletl.testing;

import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;

/** An embedded PostgreSQL. Tests share one through {@link Database}; a test that crashes it starts its own. */
public final class PostgresServer implements AutoCloseable {

    private static PostgresServer shared;

    private final Path data;
    private EmbeddedPostgres running;
    private int port;

    private PostgresServer(Path data) {
        this.data = data;
        start();
    }

    /** A server of the caller's own, with its data under {@code tmp}. */
    public static PostgresServer dedicated(Path tmp) {
        return new PostgresServer(tmp.resolve("postgres"));
    }

    /** The library stops it and deletes its data when the JVM ends. */
    static synchronized PostgresServer shared() {
        if (shared == null) {
            shared = new PostgresServer(null);
        }
        return shared;
    }

    /** A fresh, empty database. */
    public TestDatabase create() {
        String name = Database.freshName();
        var server = new TestDatabase(Database.POSTGRESQL, url("postgres"), () -> {});
        server.execute("CREATE DATABASE " + name);
        return new TestDatabase(Database.POSTGRESQL, url(name), () -> {
            if (data == null) {
                server.execute("DROP DATABASE " + name + " WITH (FORCE)");
            }
        });
    }

    /** The database that the server was made with. */
    public TestDatabase initial() {
        return new TestDatabase(Database.POSTGRESQL, url("postgres"), () -> {});
    }

    private String url(String database) {
        return "jdbc:postgresql://127.0.0.1:" + port + "/" + database + "?user=postgres";
    }

    /** Starts the server after a {@link #crash}, on the same port, and waits until it has recovered. */
    public synchronized void start() {
        var builder = EmbeddedPostgres.builder()
                .setPort(port)
                .setPGStartupWait(Duration.ofMinutes(2))
                .setLocaleConfig("locale", "C")
                // The library's default would lose acknowledged commits in a crash.
                .setServerConfig("synchronous_commit", "on");
        if (data != null) {
            builder.setDataDirectory(data).setCleanDataDirectory(false).setServerConfig("fsync", "on");
        }
        try {
            running = builder.start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        port = running.getPort();
    }

    /** Stops the server in immediate mode: no checkpoint, and every connection is cut. */
    public synchronized void crash() {
        try {
            String pid = Files.readAllLines(data.resolve("postmaster.pid")).get(0);
            new ProcessBuilder("sh", "-c", "kill -QUIT " + Long.parseLong(pid))
                    .start()
                    .waitFor();
            while (Files.exists(data.resolve("postmaster.pid"))) {
                Thread.sleep(10);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
        close();
    }

    /** A {@link #crash} and then a {@link #start}. */
    public synchronized void restart() {
        crash();
        start();
    }

    @Override
    public synchronized void close() {
        try {
            running.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
