package io.github.cameletl.jdbc;

import io.github.cameletl.engine.Databases;
import io.github.cameletl.engine.Sql;
import io.github.cameletl.engine.SqlTemplate;
import io.github.cameletl.engine.Transaction;
import io.github.cameletl.jdbc.dialect.Dialect;

/** Scripts' SQL. It runs in the run's own transaction, so it sees the rows before it and rolls back with its row. */
public final class JdbcDatabases implements Databases {

    private final Sessions sessions;
    private final JdbcBatch batch;
    private final Transaction transaction;

    private long statements;

    public JdbcDatabases(Sessions sessions, JdbcBatch batch, Transaction transaction) {
        this.sessions = sessions;
        this.batch = batch;
        this.transaction = transaction;
    }

    @Override
    public String identity(String connection) {
        return sessions.named(connection).connector().identity();
    }

    @Override
    public Sql.Result query(String connection, Sql sql, int limit, boolean stable) {
        Session session = sessions.named(connection);
        if (batch.writes(session) && stable) {
            batch.flush(JdbcBatch.Cause.CACHED_QUERY);
        } else if (batch.writes(session)) {
            batch.flushAndForget(JdbcBatch.Cause.QUERY);
        }
        // Even a query can write, through a function or a RETURNING clause.
        return run(session, link -> link.query(sql, limit));
    }

    @Override
    public long execute(String connection, Sql sql) {
        Session session = sessions.named(connection);
        statements++;
        if (batch.writes(session)) {
            batch.flushAndForget(JdbcBatch.Cause.STATEMENT);
        }
        if (SqlTemplate.isDdl(sql.text())) {
            session.forgetTables();
        }
        session.changesData();
        return run(session, link -> link.update(sql));
    }

    /** Grows whenever a script may have changed a table. */
    long statements() {
        return statements;
    }

    /** On PostgreSQL, a failure that a script swallows would otherwise make the commit save nothing. */
    private <T> T run(Session session, Session.Work<T> work) {
        return transaction.speculative() || !session.is(Dialect.Product.POSTGRESQL)
                ? session.write(work)
                : session.guarded(() -> session.write(work));
    }
}
