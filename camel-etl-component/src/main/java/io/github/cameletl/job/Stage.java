package io.github.cameletl.job;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One write for each origin row.
 *
 * @param match the columns that find the record to update or delete
 * @param autoLink links by name whatever {@code mappings} leaves open; always true when there are no mappings
 * @param ignore origin fields and columns that linking by name leaves alone
 * @param id the column whose value is the stage's {@code #ID}; the primary key by default
 * @param condition the stage runs only for rows where this is true
 * @param repeat a queued dataset; the stage runs once for each of its records
 */
public record Stage(
        String name,
        Target target,
        Action action,
        List<String> match,
        List<Mapping> mappings,
        boolean autoLink,
        List<String> ignore,
        Clear clear,
        Set<Option> options,
        @Nullable String id,
        @Nullable Script condition,
        @Nullable String repeat,
        @Nullable Xref xref) {

    /** The queued dataset that is meant when none is named. */
    public static final String DEFAULT_DATASET = "";

    public Stage {
        match = List.copyOf(match);
        mappings = List.copyOf(mappings);
        ignore = List.copyOf(ignore);
        options = Set.copyOf(options);
    }

    public boolean has(Option option) {
        return options.contains(option);
    }

    /** Whether the stage's {@code #ID} is a JSONPath into an endpoint's reply. */
    public boolean readsReply() {
        return target instanceof Endpoint && id != null && id.startsWith("$");
    }

    public boolean usesXrefs() {
        return xref != null || mappings.stream().anyMatch(mapping -> mapping.source() instanceof Source.Xref);
    }

    public List<Script> scripts() {
        List<Script> scripts = new ArrayList<>();
        if (condition != null) {
            scripts.add(condition);
        }
        for (Mapping mapping : mappings) {
            if (mapping.source() instanceof Source.Scripted scripted) {
                scripts.add(scripted.script());
            }
        }
        return scripts;
    }

    public sealed interface Target {}

    public record Table(String name, String connection) implements Target {}

    /** @param deliver a Camel producer that gets the file once it is whole */
    public record File(String path, Format format, @Nullable String deliver) implements Target {
        public File(String path, Format format) {
            this(path, format, null);
        }

        @Override
        public String toString() {
            // The URI can hold a password.
            return "File[" + path + "]";
        }
    }

    /**
     * A Camel producer or an HTTP service.
     *
     * @param api the name of the {@link Api} that signs in, and that a relative {@code uri} starts from
     * @param batchSize the most records in one message; null sends each alone, and not in a list
     * @param rejectOn the HTTP statuses that blame the record
     * @param statement the SQL of a {@code jdbc:} endpoint
     */
    public record Endpoint(
            String uri,
            @Nullable String api,
            @Nullable Method method,
            Map<String, String> headers,
            Body body,
            @Nullable Integer batchSize,
            Set<Integer> rejectOn,
            @Nullable String statement)
            implements Target {

        public static final Set<Integer> DEFAULT_REJECT_ON = Set.of(400, 409, 413, 422);

        public Endpoint {
            headers = Map.copyOf(headers);
            rejectOn = Set.copyOf(rejectOn);
        }

        @Override
        public String toString() {
            return "Endpoint[hidden]";
        }
    }

    public enum Method {
        POST,
        PUT,
        PATCH,
        DELETE
    }

    /** The form in which an endpoint gets a record. */
    public enum Body {
        JSON,
        MAP
    }

    /** Writes nothing, and keeps the mapped record in a dataset for a later stage of the same row. */
    public record Queue(String dataset) implements Target {}

    /** Records origin field {@code key} against this stage's {@code #ID} in an xref list. */
    public record Xref(String list, String key) {}

    public enum Action {
        INSERT,
        UPDATE,
        UPSERT,
        INSERT_IF_ABSENT,
        DELETE
    }

    public enum Clear {
        NEVER,
        /** With the first commit; later commits stay whatever happens next. */
        FIRST,
        /** The whole run is one transaction. */
        ALL_OR_NOTHING
    }

    public enum Option {
        /** Makes a missing table, with types that fit the whole origin. */
        CREATE,
        /** Updates or deletes all matches, where several would reject the row. */
        ALLOW_MULTIPLE,
        /** Leaves null and blank values out of the write. */
        OMIT_BLANK,
        /** Updates only when some value differs. */
        ONLY_IF_DIFFERENT,
        /** A blank skip-if-blank mapping passes over the rest of the row, not only this stage. */
        BLANK_SKIPS_ROW,
        /** Passes over the stage only when all its skip-if-blank mappings are blank. */
        SKIP_IF_ALL_BLANK
    }
}
