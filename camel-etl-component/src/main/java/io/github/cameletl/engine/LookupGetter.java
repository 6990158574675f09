package io.github.cameletl.engine;

import io.github.cameletl.value.BadValue;
import io.github.cameletl.value.Codec;
import io.github.cameletl.value.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Gives the one value that a table holds for a row's key. */
final class LookupGetter implements Cell.Late {

    private final String table;
    private final List<String> fields;
    private final List<Codec> codecs;
    private final Tables.Finder finder;
    private final OriginView origin;
    private final Scope scope;

    LookupGetter(
            String table,
            List<String> fields,
            List<Codec> codecs,
            Tables.Finder finder,
            OriginView origin,
            Scope scope) {
        this.table = table;
        this.fields = fields;
        this.codecs = codecs;
        this.finder = finder;
        this.origin = origin;
        this.scope = scope;
    }

    @Override
    public @Nullable Object get(RowState row) {
        @Nullable Object[] raw = new Object[fields.size()];
        boolean blank = true;
        for (int i = 0; i < raw.length; i++) {
            raw[i] = scope.field(fields.get(i));
            blank &= Values.isBlank(raw[i]);
        }
        if (blank) {
            return null;
        }
        @Nullable Object[] key = convert(raw);
        List<@Nullable Object> found = key == null ? List.of() : finder.find(key, () -> upcoming(row));
        if (found.size() == 1) {
            return found.get(0);
        }
        String wanted =
                Arrays.stream(raw).map(v -> v == null ? "null" : Cell.quote(v)).collect(Collectors.joining(", "));
        if (found.isEmpty()) {
            return new Cell.Missing("table \"" + table + "\" has no record for " + wanted + ".");
        }
        throw new RowFault(
                null, "table \"" + table + "\" has several records for " + wanted + ". Match on more columns.");
    }

    /** Null for a key that no record can have. */
    private @Nullable Object @Nullable [] convert(@Nullable Object[] raw) {
        @Nullable Object[] key = new Object[raw.length];
        for (int i = 0; i < key.length; i++) {
            key[i] = codecs.get(i).convert(raw[i]);
            if (key[i] == null) {
                return null;
            }
        }
        return key;
    }

    private List<@Nullable Object[]> upcoming(RowState row) {
        List<@Nullable Object[]> keys = new ArrayList<>();
        int[] positions = fields.stream().mapToInt(origin::indexOf).toArray();
        if (Arrays.stream(positions).anyMatch(position -> position < 0)) {
            return keys;
        }
        for (int i = row.index + 1; i < row.window.size(); i++) {
            @Nullable Object[] raw = new Object[positions.length];
            for (int k = 0; k < raw.length; k++) {
                raw[k] = row.window.entry(i).row().values()[positions[k]];
            }
            try {
                @Nullable Object[] key = convert(raw);
                if (key != null) {
                    keys.add(key);
                }
            } catch (BadValue e) {
                // That row meets this fault in its own turn.
            }
        }
        return keys;
    }
}
