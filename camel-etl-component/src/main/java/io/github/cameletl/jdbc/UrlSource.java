package io.github.cameletl.jdbc;

import io.github.cameletl.job.EtlException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import org.apache.camel.spi.ClassResolver;

/** Databases made from a URL, with the driver options that exact and fast work needs. */
final class UrlSource implements Connector.Source {

    private final String label;
    private final JdbcUrl url;
    private final ClassResolver classes;

    UrlSource(String label, JdbcUrl url, ClassResolver classes) {
        if (!url.text().matches("(?s)jdbc:[\\w-]+:.*")) {
            throw new EtlException(label + ": the url is not a JDBC URL. Write it like jdbc:sqlite:data.db,"
                    + " jdbc:postgresql://host/database or jdbc:mariadb://host/database.");
        }
        this.label = label;
        this.url = url;
        this.classes = classes;
    }

    @Override
    public Connection connect() throws SQLException {
        Path folder = url.file() == null ? null : url.file().getParent();
        if (folder != null && !Files.isDirectory(folder)) {
            throw new EtlException(label + ": the folder " + folder + " does not exist. Create it, or change the url.");
        }
        Connection connection;
        try {
            connection = driver().connect(url.text(), properties());
        } catch (IllegalArgumentException badOption) {
            throw new SQLException(badOption.getMessage(), badOption);
        }
        if (connection == null) {
            throw new SQLException("the driver does not understand the URL");
        }
        connection.setAutoCommit(true);
        return connection;
    }

    private Properties properties() {
        // MariaDB's driver takes an option's name in any case, so only one spelling may be left.
        Map<String, String> options = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        KnownDriver known = url.driver();
        if (known != null) {
            options.putAll(known.defaults);
            // SQLite's options stay in the URL, where the driver would let a default override them.
            options.keySet().removeIf(name -> url.text().contains(name + "="));
            options.putAll(known.forced);
        }
        url.options().forEach((name, value) -> {
            if (known == null || known.forced.keySet().stream().noneMatch(name::equalsIgnoreCase)) {
                options.put(name, value);
            }
        });
        var properties = new Properties();
        properties.putAll(options);
        return properties;
    }

    private Driver driver() {
        KnownDriver known = url.driver();
        if (known == null) {
            try {
                return DriverManager.getDriver(url.text());
            } catch (SQLException none) {
                throw missing("jdbc:" + url.text().split(":", 3)[1] + ":", "the database's JDBC driver");
            }
        }
        Class<?> type = classes.resolveClass(known.className);
        if (type == null) {
            throw missing(known.prefix, "the dependency " + known.dependency);
        }
        try {
            return type.asSubclass(Driver.class).getConstructor().newInstance();
        } catch (ReflectiveOperationException e) {
            throw new EtlException(label + ": the driver " + known.className + " cannot be loaded.", e);
        }
    }

    private EtlException missing(String prefix, String what) {
        return new EtlException(label + ": no driver for " + prefix + " is on the class path. Add " + what + ".");
    }
}
