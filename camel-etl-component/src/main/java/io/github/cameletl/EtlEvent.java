package io.github.cameletl;

import io.github.cameletl.engine.RunEvent;
import org.apache.camel.spi.CamelEvent;

/** What a run tells Camel's event notifiers. Its source says what happened. */
public final class EtlEvent implements CamelEvent {

    private final RunEvent source;
    private long timestamp = System.currentTimeMillis();

    EtlEvent(RunEvent source) {
        this.source = source;
    }

    @Override
    public Type getType() {
        return Type.Custom;
    }

    @Override
    public RunEvent getSource() {
        return source;
    }

    @Override
    public long getTimestamp() {
        return timestamp;
    }

    @Override
    public void setTimestamp(long timestamp) {
        this.timestamp = timestamp;
    }

    @Override
    public String toString() {
        return source.toString();
    }
}
