package io.github.cameletl.engine;

import io.github.cameletl.job.Job;
import io.github.cameletl.job.Origin;
import io.github.cameletl.job.Script;
import io.github.cameletl.value.BadValue;
import io.github.cameletl.value.Codec;
import io.github.cameletl.value.ColumnType;
import io.github.cameletl.value.ColumnType.Kind;
import io.github.cameletl.value.Values;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.stream.Stream;

/** When a job last read its whole origin, in UTC. It is an entry of an xref list, where users can see and set it. */
final class LastRunDate {

    static final String VARIABLE = "LastRunDate";

    private static final String LIST = "lastrundates";
    private static final LocalDateTime NEVER = LocalDateTime.of(1900, 1, 1, 0, 0);

    private LastRunDate() {}

    /** Whether the origin's query depends on it. */
    static boolean limits(Job job) {
        return job.origin().from() instanceof Origin.Query query
                && query.sql().toLowerCase(Locale.ROOT).contains("@@var:lastrundate@@");
    }

    /** Whether no script can set it, so that the engine should. */
    static boolean isAutomatic(Job job) {
        return limits(job)
                && Stream.concat(job.scripts().stream(), job.library().scripts().stream())
                        .allMatch(s ->
                                s instanceof Script.JavaScript js && !js.text().contains("SetLastRunDate"));
    }

    static Object read(Request request, Memory memory) {
        String stored = memory.xref(LIST, request.scope());
        return stored == null ? NEVER : parse(stored);
    }

    static void write(Request request, Memory memory, String text) {
        memory.putXref(LIST, request.scope(), text);
    }

    static String text(Object date) {
        // Whole seconds, rounded down: a column that keeps no fraction must not fall behind the date.
        Object value = date instanceof Instant instant
                ? LocalDateTime.ofInstant(instant, ZoneOffset.UTC).withNano(0)
                : date;
        return Values.text(parse(value));
    }

    private static Object parse(Object date) {
        try {
            Object parsed = Codec.of(ColumnType.of(Kind.TIMESTAMP)).convert(date);
            return parsed == null ? NEVER : parsed;
        } catch (BadValue e) {
            throw new RowFault(null, "the last run date: " + e.getMessage());
        }
    }
}
