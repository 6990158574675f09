package io.github.cameletl.format;

import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One pass over the records of a document whose records name their own fields. */
interface RecordCursor extends AutoCloseable {

    /** The most characters that are held in memory as one record. */
    int LIMIT = 1 << 23;

    /** Moves to the next record, if there is one. It must then be read or skimmed. */
    boolean advance();

    /** The record, as lists, maps and values. */
    @Nullable
    Object read();

    /** Passes over the record and gives its field names; returns false if it has only a value. */
    boolean skim(Consumer<String> names);

    /** The fields of a record that has been read. */
    default Map<?, ?> fields(Map<?, ?> record) {
        return record;
    }

    /** Where the record starts. */
    long line();

    @Override
    void close();
}
