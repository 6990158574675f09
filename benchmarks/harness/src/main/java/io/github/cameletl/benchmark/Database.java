package io.github.cameletl.benchmark;

import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.postgresql.PGConnection;

/** A database that the benchmark makes for itself and removes again. Nothing else on its server is touched. */
final class Database implements Closeable {

    private static final Pattern SERVER_URL = Pattern.compile("(jdbc:\\w+://[^/?]*)(?:/[^?]*)?(\\?.*)?");
    private static final String NAME =
            "benchmark_" + UUID.randomUUID().toString().substring(0, 8);

    private final Dbms dbms;
    private final String url;
    /** The server's own URL, or the path of SQLite's file. */
    private final String home;

    private final Closeable server;
    private volatile boolean used;

    private Database(Dbms dbms, String url, String home, Closeable server) {
        this.dbms = dbms;
        this.url = url;
        this.home = home;
        this.server = server;
    }

    static Database sqlite(Path folder) {
        Path file = folder.resolve("benchmark.db");
        return new Database(Dbms.SQLITE, "jdbc:sqlite:" + file, file.toString(), () -> {});
    }

    static Database on(Dbms dbms, String serverUrl) {
        return on(dbms, serverUrl, () -> {});
    }

    private static Database on(Dbms dbms, String serverUrl, Closeable server) {
        Matcher parts = SERVER_URL.matcher(serverUrl);
        if (!parts.matches()) {
            throw new IllegalArgumentException("The " + dbms.title() + " URL must look like jdbc:"
                    + dbms.name().toLowerCase(Locale.ROOT) + "://HOST:PORT/DATABASE?user=NAME");
        }
        return new Database(
                dbms, parts.group(1) + "/" + NAME + Objects.toString(parts.group(2), ""), serverUrl, server);
    }

    static Database embeddedPostgres(Path folder) throws IOException {
        Redirect log = Redirect.appendTo(folder.resolve("postgresql.log").toFile());
        // The library tunes the server for tests; these put the stock values back.
        EmbeddedPostgres server = EmbeddedPostgres.builder()
                .setServerConfig("fsync", "on")
                .setServerConfig("synchronous_commit", "on")
                .setServerConfig("max_connections", "100")
                .setDataDirectory(folder.resolve("postgresql"))
                .setPGStartupWait(Duration.ofMinutes(1))
                .setRegisterShutdownHook(false)
                .setOutputRedirector(log)
                .setErrorRedirector(log)
                .start();
        return on(Dbms.POSTGRESQL, server.getJdbcUrl("postgres", "postgres"), server);
    }

    String url() {
        return url;
    }

    /** Starts from an empty database, so that no table, state or statistic of an earlier run is left. */
    void prepare(Task task, int rows, Path cache) throws IOException, SQLException {
        used = true;
        drop();
        switch (dbms) {
            case POSTGRESQL -> execute(home, "CREATE DATABASE " + NAME + " TEMPLATE template0 ENCODING 'UTF8'");
            case MARIADB -> execute(home, "CREATE DATABASE " + NAME + " CHARACTER SET utf8mb4");
            case SQLITE -> execute(url, "PRAGMA journal_mode = WAL");
        }
        for (String sql : task.setup()) {
            execute(url, dbms.translate(sql));
        }
        Task.Preload preload = task.preload();
        if (preload != null) {
            int count = Math.max(1, rows / preload.share());
            if (dbms == Dbms.POSTGRESQL) {
                copy(preload, preload.dataset().file(cache, count));
            } else {
                insert(preload, count);
            }
        }
        if (dbms == Dbms.POSTGRESQL) {
            execute(url, "CHECKPOINT");
        }
    }

    private void copy(Task.Preload preload, Path file) throws IOException, SQLException {
        try (Connection connection = DriverManager.getConnection(url);
                InputStream csv = Files.newInputStream(file)) {
            String sql = "COPY %s (%s) FROM STDIN (FORMAT csv, HEADER)"
                    .formatted(preload.table(), preload.dataset().header());
            connection.unwrap(PGConnection.class).getCopyAPI().copyIn(sql, csv);
        }
        // Otherwise autovacuum would do it in the middle of somebody's run.
        execute(url, "VACUUM ANALYZE " + preload.table());
    }

    private void insert(Task.Preload preload, int count) throws SQLException {
        List<Column> columns = preload.dataset().columns();
        String sql = "INSERT INTO %s (%s) VALUES (?%s)"
                .formatted(preload.table(), preload.dataset().header(), ", ?".repeat(columns.size() - 1));
        try (Connection connection = DriverManager.getConnection(url);
                PreparedStatement statement = connection.prepareStatement(sql)) {
            connection.setAutoCommit(false);
            Iterator<Line> lines = preload.dataset().lines(count).iterator();
            for (int row = 1; row <= count; row++) {
                List<String> cells = lines.next().cells();
                for (int i = 0; i < cells.size(); i++) {
                    statement.setString(
                            i + 1,
                            cells.get(i).isEmpty()
                                    ? null
                                    : columns.get(i).kind().canonical(cells.get(i)));
                }
                statement.addBatch();
                if (row % 10_000 == 0 || row == count) {
                    statement.executeBatch();
                }
            }
            connection.commit();
        }
    }

    Fingerprint fingerprint(String query, List<Kind> kinds) throws SQLException {
        try (Connection connection = DriverManager.getConnection(url);
                Statement statement = connection.createStatement()) {
            // PostgreSQL streams only inside a transaction.
            connection.setAutoCommit(false);
            statement.setFetchSize(5000);
            try (ResultSet result = statement.executeQuery(query)) {
                return Fingerprint.of(result, kinds);
            }
        }
    }

    /** The version and the durability settings, as the database itself reports them. */
    String describe() throws SQLException {
        String query = switch (dbms) {
            case POSTGRESQL -> """
                    SELECT current_setting('server_version') || ' (fsync ' || current_setting('fsync')
                      || ', synchronous_commit ' || current_setting('synchronous_commit') || ')'""";
            case MARIADB -> """
                    SELECT CONCAT(SUBSTRING_INDEX(VERSION(), '-', 1), ' (innodb_flush_log_at_trx_commit ',
                      @@innodb_flush_log_at_trx_commit, ')')""";
            case SQLITE -> "SELECT sqlite_version() || ' (WAL)'";
        };
        try (Connection connection = DriverManager.getConnection(dbms == Dbms.SQLITE ? url : home);
                Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(query)) {
            result.next();
            return dbms.title() + " " + result.getString(1);
        }
    }

    private void drop() throws IOException, SQLException {
        switch (dbms) {
            case POSTGRESQL -> execute(home, "DROP DATABASE IF EXISTS " + NAME + " WITH (FORCE)");
            case MARIADB -> execute(home, "DROP DATABASE IF EXISTS " + NAME);
            case SQLITE -> {
                for (String suffix : List.of("", "-wal", "-shm")) {
                    Files.deleteIfExists(Path.of(home + suffix));
                }
            }
        }
    }

    private static void execute(String url, String sql) throws SQLException {
        try (Connection connection = DriverManager.getConnection(url);
                Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    @Override
    public void close() throws IOException {
        try (server) {
            if (used) {
                drop();
            }
        } catch (SQLException e) {
            throw new IOException("Could not drop " + dbms.title() + " database " + NAME, e);
        }
    }
}
