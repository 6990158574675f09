package io.github.cameletl.jdbc;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The drivers that are loaded by name, since {@code DriverManager} would load every driver on the class path. */
enum KnownDriver {
    POSTGRESQL(
            "jdbc:postgresql:",
            "org.postgresql.Driver",
            "org.postgresql:postgresql",
            5432,
            Map.of(
                    "ApplicationName",
                    "camel-etl",
                    "connectTimeout",
                    "10",
                    "loginTimeout",
                    "30",
                    "tcpKeepAlive",
                    "true"),
            // Merged statements give no counts, and a savepoint around each would hide a failed one.
            Map.of("reWriteBatchedInserts", "false", "autosave", "never")),
    MARIADB(
            "jdbc:mariadb:",
            "org.mariadb.jdbc.Driver",
            "org.mariadb.jdbc:mariadb-java-client",
            3306,
            // The text protocol rounds a FLOAT to six digits.
            Map.of("connectTimeout", "10000", "useServerPrepStmts", "true", "useBulkStmtsForInserts", "true"),
            Map.of(
                    "allowLocalInfile", "false",
                    "tinyInt1isBit", "false",
                    "useAffectedRows", "false",
                    "useBulkStmts", "false",
                    "transactionReplay", "false")),
    SQLITE(
            "jdbc:sqlite:",
            "org.sqlite.JDBC",
            "org.xerial:sqlite-jdbc",
            0,
            // READWRITE | CREATE | URI | NOMUTEX: the driver has a lock of its own around each call.
            Map.of("open_mode", Integer.toString(0x2 | 0x4 | 0x40 | 0x8000)),
            // An immediate transaction would hold the write lock even between windows.
            Map.of("jdbc.get_generated_keys", "false", "transaction_mode", "DEFERRED")),
    H2("jdbc:h2:", "org.h2.Driver", "com.h2database:h2", 0, Map.of(), Map.of());

    final String prefix;
    final String className;
    final String dependency;
    final int port;

    /** Options that a URL may replace. */
    @SuppressWarnings("ImmutableEnumChecker") // Map.of
    final Map<String, String> defaults;

    /** Options that exact results depend on. */
    @SuppressWarnings("ImmutableEnumChecker") // Map.of
    final Map<String, String> forced;

    KnownDriver(
            String prefix,
            String className,
            String dependency,
            int port,
            Map<String, String> defaults,
            Map<String, String> forced) {
        this.prefix = prefix;
        this.className = className;
        this.dependency = dependency;
        this.port = port;
        this.defaults = defaults;
        this.forced = forced;
    }

    static @Nullable KnownDriver of(String url) {
        for (KnownDriver driver : values()) {
            if (url.startsWith(driver.prefix)) {
                return driver;
            }
        }
        return null;
    }
}
