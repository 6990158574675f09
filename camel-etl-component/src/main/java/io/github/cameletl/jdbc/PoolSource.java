package io.github.cameletl.jdbc;

import io.github.cameletl.job.EtlException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import javax.sql.DataSource;
import org.apache.camel.spi.ClassResolver;
import org.jspecify.annotations.Nullable;

/** Databases from an application's data source. A job commits, so it never takes one that a caller is using. */
final class PoolSource implements Connector.Source {

    private static final String SPRING_PROXY = "org.springframework.jdbc.datasource.TransactionAwareDataSourceProxy";

    /** How HikariCP, and how DBCP and Tomcat's pool, tell their setting. */
    private static final List<String> AUTO_COMMIT_GETTERS = List.of("isAutoCommit", "getDefaultAutoCommit");

    private final String label;
    private final DataSource given;
    private final @Nullable Class<?> springProxy;

    PoolSource(String label, DataSource given, ClassResolver classes) {
        this.label = label;
        this.given = given;
        this.springProxy = classes.resolveClass(SPRING_PROXY);
    }

    @Override
    public Connection connect() throws SQLException {
        DataSource source = outsideTransactions();
        Connection connection = source.getConnection();
        try {
            if (!connection.getAutoCommit()) {
                if (!turnsAutoCommitOff(source)) {
                    throw new EtlException(label + ": the data source gave a connection with auto-commit off, which"
                            + " may be inside the caller's transaction. A job commits its own work, so give it the"
                            + " plain pool with auto-commit on, or a url.");
                }
                connection.setAutoCommit(true);
            }
            return connection;
        } catch (SQLException | RuntimeException e) {
            try (connection) {
                throw e;
            }
        }
    }

    /** Spring's proxy hands out the connection of the thread's transaction. Its target does not. */
    private DataSource outsideTransactions() throws SQLException {
        DataSource source = given;
        while (springProxy != null && wraps(source, springProxy)) {
            try {
                source = (DataSource)
                        springProxy.getMethod("getTargetDataSource").invoke(source.unwrap(springProxy));
            } catch (ReflectiveOperationException e) {
                throw new EtlException(
                        label + ": cannot find the pool behind Spring's proxy. Name the pool itself.", e);
            }
        }
        return source;
    }

    private static boolean wraps(DataSource source, Class<?> type) {
        try {
            return source.isWrapperFor(type);
        } catch (SQLException | UnsupportedOperationException cannotTell) {
            return false;
        }
    }

    /** Whether the source is a pool that is set to give every connection that way. */
    private static boolean turnsAutoCommitOff(DataSource source) {
        for (var method : source.getClass().getMethods()) {
            if (AUTO_COMMIT_GETTERS.contains(method.getName())) {
                try {
                    return method.invoke(source) instanceof Boolean on && !on;
                } catch (ReflectiveOperationException hidden) {
                    return false;
                }
            }
        }
        return false;
    }
}
