package io.github.cameletl.testing;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import javax.sql.DataSource;
import org.h2.jdbcx.JdbcDataSource;
import org.mariadb.jdbc.MariaDbDataSource;
import org.postgresql.ds.PGSimpleDataSource;
import org.sqlite.SQLiteDataSource;

/** A database of one test's own. Each call uses a new connection, so it sees only what is committed. */
public final class TestDatabase implements AutoCloseable {

    private final Database kind;
    private final String url;
    private final Disposal disposal;

    TestDatabase(Database kind, String url, Disposal disposal) {
        this.kind = kind;
        this.url = url;
        this.disposal = disposal;
    }

    public Database kind() {
        return kind;
    }

    /** The JDBC URL, with any credentials. */
    public String url() {
        return url;
    }

    /** What follows a column's name to make it a generated 64-bit primary key. */
    public String identity() {
        return kind.identity;
    }

    public Connection connect() {
        try {
            return DriverManager.getConnection(url);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    /** The driver's own data source, with no pool. */
    public DataSource dataSource() {
        try {
            return switch (kind) {
                case SQLITE -> with(new SQLiteDataSource(), source -> source.setUrl(url));
                case POSTGRESQL -> with(new PGSimpleDataSource(), source -> source.setUrl(url));
                case MARIADB -> new MariaDbDataSource(url);
                case H2 -> with(new JdbcDataSource(), source -> source.setUrl(url));
            };
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    private static <T extends DataSource> DataSource with(T source, Consumer<T> setUp) {
        setUp.accept(source);
        return source;
    }

    public void execute(String... sql) {
        try (Connection connection = connect();
                Statement statement = connection.createStatement()) {
            for (String each : sql) {
                statement.execute(each);
            }
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    /** A query's rows as the driver's text, with null for NULL. */
    public List<List<String>> rows(String sql) {
        try (Connection connection = connect();
                Statement statement = connection.createStatement();
                ResultSet results = statement.executeQuery(sql)) {
            List<List<String>> rows = new ArrayList<>();
            int width = results.getMetaData().getColumnCount();
            while (results.next()) {
                List<String> row = new ArrayList<>();
                for (int i = 1; i <= width; i++) {
                    row.add(results.getString(i));
                }
                rows.add(row);
            }
            return rows;
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    /** The first column of a query. */
    public List<String> column(String sql) {
        return rows(sql).stream().map(row -> row.get(0)).toList();
    }

    public long count(String table) {
        return Long.parseLong(column("SELECT COUNT(*) FROM " + table).get(0));
    }

    @Override
    public void close() {
        try {
            disposal.run();
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    @FunctionalInterface
    interface Disposal {
        void run() throws SQLException;
    }
}
