package io.github.cameletl.jdbc;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Collections;
import java.util.Iterator;
import javax.sql.DataSource;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.component.jdbc.ConnectionStrategy;
import org.apache.camel.component.jdbc.JdbcComponent;
import org.apache.camel.component.jdbc.JdbcEndpoint;
import org.apache.camel.component.jdbc.JdbcPrepareStatementStrategy;
import org.apache.camel.component.jdbc.JdbcProducer;
import org.apache.camel.support.DefaultExchange;
import org.jspecify.annotations.Nullable;

/**
 * Runs one query through Camel's JDBC component and keeps the open result set, because the component's own row maps
 * would read times in the JVM's zone. The caller closes the statement and the connection.
 */
final class CamelQuery implements ConnectionStrategy, JdbcPrepareStatementStrategy {

    private final Connection connection;
    private final Statement statement;
    private @Nullable ResultSet results;

    private CamelQuery(Connection connection, Statement statement) {
        this.connection = connection;
        this.statement = statement;
    }

    /**
     * Returns null if the SQL gives no result set.
     *
     * @param statement has its fetch size set and, if it is prepared, its parameters bound
     */
    static @Nullable ResultSet execute(CamelContext camel, Connection connection, Statement statement, String sql)
            throws SQLException {
        var query = new CamelQuery(connection, statement);
        var component = new JdbcComponent();
        component.setCamelContext(camel);
        var endpoint = new JdbcEndpoint("jdbc:etl-origin", component, null);
        // Otherwise the producer commits, which also ends PostgreSQL's cursor.
        endpoint.setResetAutoCommit(false);
        endpoint.setUseHeadersAsParameters(statement instanceof PreparedStatement);
        endpoint.setPrepareStatementStrategy(query);
        var exchange = new DefaultExchange(camel);
        exchange.getIn().setBody(sql);
        try {
            query.new Producer(endpoint).process(exchange);
        } catch (SQLException | RuntimeException e) {
            throw e;
        } catch (Exception e) {
            throw new SQLException(e);
        }
        return query.results;
    }

    /**
     * The producer has the database describe the parameters before it binds them, and PostgreSQL then guesses their
     * types, wrongly in {@code t > ? - interval '1 hour'}. So it is handed a statement that is already bound.
     */
    @Override
    public Connection getConnection(@Nullable DataSource unused) {
        Class<?>[] types = {Connection.class};
        return (Connection) Proxy.newProxyInstance(getClass().getClassLoader(), types, (proxy, method, arguments) -> {
            try {
                return Statement.class.isAssignableFrom(method.getReturnType())
                        ? statement
                        : method.invoke(connection, arguments);
            } catch (InvocationTargetException e) {
                throw e.getTargetException();
            }
        });
    }

    /** Keeps the producer from closing the connection. */
    @Override
    public boolean isConnectionTransactional(Connection open, @Nullable DataSource unused) {
        return true;
    }

    @Override
    public String prepareQuery(String query, boolean allowNamedParameters) {
        return query;
    }

    @Override
    public Iterator<?> createPopulateIterator(
            String query, String prepared, int count, Exchange exchange, Object body) {
        return Collections.emptyIterator();
    }

    @Override
    public void populateStatement(PreparedStatement bound, Iterator<?> values, int count) {}

    private final class Producer extends JdbcProducer {

        Producer(JdbcEndpoint endpoint) {
            super(endpoint, null, CamelQuery.this, 0, null);
        }

        @Override
        protected boolean setResultSet(Exchange exchange, Connection open, ResultSet resultSet) {
            results = resultSet;
            return false;
        }
    }
}
