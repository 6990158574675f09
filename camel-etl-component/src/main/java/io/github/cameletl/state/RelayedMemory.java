package io.github.cameletl.state;

import io.github.cameletl.engine.MemoryStore;
import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Xrefs and variables whose home may be another database than the rows'. Two databases cannot commit as one, so the
 * changes also go into the rows' outbox, from where they are written again if the home's commit never comes.
 */
final class RelayedMemory implements MemoryStore {

    private final Homes homes;
    private final MemoryTables tables;
    private final OutboxTable outbox;
    private boolean relayed;

    RelayedMemory(Homes homes, String project, String runKey) {
        this.homes = homes;
        tables = new MemoryTables(homes.memory(), project);
        outbox = new OutboxTable(homes.runs(), runKey);
    }

    boolean isApart() {
        return homes.memory().session() != homes.runs().session();
    }

    /** To be called when the rows have committed. */
    void follow() {
        if (isApart()) {
            homes.memory().session().commit();
        }
        if (relayed) {
            outbox.clear();
            relayed = false;
        }
    }

    /** Writes whatever an earlier attempt committed with its rows and not in the home. */
    void catchUp() {
        if (isApart() && homes.runs().installed()) {
            outbox.drain((id, changes) -> {
                tables.write(Envelopes.changes(changes));
                homes.memory().session().commit();
                return true;
            });
        }
    }

    @Override
    public void write(Changes changes) {
        tables.write(changes);
        if (isApart()) {
            outbox.add("memory", Envelopes.of(changes));
            relayed = true;
        }
    }

    @Override
    public Map<String, Entry> read(String list, Collection<String> oldIds) {
        return tables.read(list, oldIds);
    }

    @Override
    public Map<String, Entry> page(String list, @Nullable String after, int limit) {
        return tables.page(list, after, limit);
    }

    @Override
    public @Nullable String variable(String name) {
        return tables.variable(name);
    }
}
