package io.github.cameletl.state;

import io.github.cameletl.jdbc.Session;
import io.github.cameletl.value.Json;
import java.util.List;
import java.util.Objects;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** One queue of {@code etl_outbox}: what has been committed, and has yet to reach somewhere else. */
final class OutboxTable {

    private static final int PAGE = 20;

    private final Home home;
    private final String queue;
    private long last;

    OutboxTable(Home home, String queue) {
        this.home = home;
        this.queue = queue;
    }

    void add(String id, Object content) {
        // By the clock, so that entries of a later run come after those that an earlier one left.
        last = Math.max(last + 1, System.currentTimeMillis() * 1_000);
        home.session()
                .update(
                        "INSERT INTO etl_outbox (queue, entry_no, message_id, content) VALUES (?, ?, ?, ?)",
                        queue,
                        last,
                        id,
                        Json.write(content));
    }

    /** Offers the entries in order, and commits the removal of each that is taken. Returns how many remain. */
    int drain(BiPredicate<String, Object> take) {
        Session session = home.session();
        String select = "SELECT entry_no, message_id, content FROM etl_outbox WHERE queue = ? ORDER BY entry_no";
        for (var page = session.page(PAGE, select, queue); !page.isEmpty(); page = session.page(PAGE, select, queue)) {
            for (List<@Nullable Object> entry : page) {
                if (!take.test(Stored.text(entry, 1), Objects.requireNonNull(Json.read(Stored.text(entry, 2))))) {
                    var left = session.select(1, "SELECT count(*) FROM etl_outbox WHERE queue = ?", queue);
                    session.commit();
                    return (int) Stored.number(left.get(0), 0);
                }
                session.update(
                        "DELETE FROM etl_outbox WHERE queue = ? AND entry_no = ? AND message_id = ?",
                        queue,
                        entry.get(0),
                        entry.get(1));
                session.commit();
            }
        }
        session.commit();
        return 0;
    }

    /** Empties a queue that only this run uses. */
    void clear() {
        home.session().update("DELETE FROM etl_outbox WHERE queue = ?", queue);
        home.session().commit();
    }
}
