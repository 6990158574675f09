package io.github.cameletl.origin;

import io.github.cameletl.engine.Fields;
import io.github.cameletl.engine.Row;
import io.github.cameletl.engine.RowSource;
import io.github.cameletl.job.EtlException;
import io.github.cameletl.job.Names;
import io.github.cameletl.value.Values;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Rows sorted by a key that a run will resume after. An empty or repeated key would make it miss rows. */
public final class UniquelyKeyed extends Filtered {

    private final List<String> key;

    public UniquelyKeyed(RowSource source, List<String> key) {
        super(source);
        this.key = key;
    }

    @Override
    UnaryOperator<Row> filter(Fields fields) {
        int[] positions = key.stream()
                .mapToInt(field -> Names.indexOf(fields.names(), field))
                .toArray();
        @Nullable Object[] last = new Object[positions.length];
        return row -> {
            boolean repeated = true;
            for (int i = 0; i < positions.length; i++) {
                Object value = row.values()[positions[i]];
                if (value == null) {
                    throw unfit("is empty in some row");
                }
                repeated &= Values.same(value, last[i]);
                last[i] = value;
            }
            if (repeated) {
                throw unfit("is the same in two rows");
            }
            return row;
        };
    }

    private EtlException unfit(String what) {
        return new EtlException("the origin's key " + key + " " + what + ". Choose fields that tell all rows apart.");
    }
}
