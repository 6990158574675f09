package io.github.cameletl.origin;

import io.github.cameletl.engine.Fields;
import io.github.cameletl.engine.RowSource;
import io.github.cameletl.job.Names;
import io.github.cameletl.value.ColumnType;
import java.util.List;

/** A query's rejects, read from a file, with the query's types given back so that scripts see what they saw before. */
public final class Retyped extends Filtered {

    private final Fields typed;

    public Retyped(RowSource source, Fields typed) {
        super(source);
        this.typed = typed;
    }

    @Override
    Fields fields(Fields fields) {
        List<ColumnType> types = fields.names().stream()
                .map(name -> Names.indexOf(typed.names(), name))
                .map(index -> index < 0 ? ColumnType.ANY : typed.types().get(index))
                .toList();
        return new Fields(fields.names(), types);
    }
}
