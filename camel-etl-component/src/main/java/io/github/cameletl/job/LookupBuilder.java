package io.github.cameletl.job;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Describes a {@link Source.Lookup}: one column of the one record that matches. */
public final class LookupBuilder extends Draft {

    private final Map<String, String> match = new LinkedHashMap<>();
    private String table = "";
    private String column = "";
    private String connection = Job.DESTINATION;

    LookupBuilder(Place place) {
        super(place);
    }

    public LookupBuilder table(String name) {
        this.table = give("table", name);
        return this;
    }

    /** The column whose value is wanted. */
    public LookupBuilder column(String name) {
        this.column = give("column", name);
        return this;
    }

    /** Asks that a column of the table equal a field of the origin; once for each such pair. */
    public LookupBuilder match(String tableColumn, String originField) {
        match.put(tableColumn, give("match", originField));
        return this;
    }

    /** The table's connection, where that is not {@code destination}. */
    public LookupBuilder connection(String name) {
        this.connection = give("connection", name);
        return this;
    }

    /** Promises that the table does not change while the job runs. */
    public LookupBuilder cache() {
        give("cache", true);
        return this;
    }

    Source.Lookup build(Problems problems) {
        checkNoneBlank(problems);
        for (String key : List.of("table", "column", "match")) {
            if (lacks(key)) {
                problems.add(place(), "The lookup has no '" + key + "'. Add it.");
            }
        }
        return new Source.Lookup(table, column, match, connection, has("cache"));
    }
}
