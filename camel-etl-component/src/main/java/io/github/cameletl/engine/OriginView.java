package io.github.cameletl.engine;

import io.github.cameletl.job.EtlException;
import io.github.cameletl.job.Format;
import io.github.cameletl.job.Names;
import io.github.cameletl.job.Origin;
import io.github.cameletl.value.BadValue;
import io.github.cameletl.value.Codec;
import io.github.cameletl.value.ColumnType;
import io.github.cameletl.value.ColumnType.Kind;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** An open origin's fields, as scripts and mappings name them and with the types that the job gives them. */
final class OriginView {

    static final String ROW_HASH = "#RowHashCode";

    final String name;
    final Fields fields;
    final Format format;
    private final ColumnType[] types;
    private final @Nullable Codec[] codecs;
    private final Map<String, Integer> positions = new ConcurrentHashMap<>();

    OriginView(String name, Fields fields, Format format, Map<String, Origin.FieldType> declared) {
        this.name = name;
        this.fields = fields;
        this.format = format;
        types = fields.types().toArray(ColumnType[]::new);
        declared.forEach((field, type) -> types[require(field, "\"types\"")] = ColumnType.of(kindOf(type)));
        codecs = new Codec[types.length];
        for (int i = 0; i < types.length; i++) {
            codecs[i] = types[i].kind() == Kind.ANY ? null : Codec.of(types[i], format, null, Set.of());
        }
    }

    /** -1 if there is no such field. */
    int indexOf(String field) {
        Integer known = positions.get(field);
        if (known != null) {
            return known;
        }
        int found = Names.indexOf(fields.names(), field);
        if (found >= 0) {
            positions.put(field, found);
        }
        return found;
    }

    /** @param user the part of the job that names the field */
    int require(String field, String user) {
        int found = indexOf(field);
        if (found < 0) {
            throw new EtlException(user + " names a field that is missing: " + lacks(field));
        }
        return found;
    }

    String lacks(String field) {
        return name + " has no field \"" + field + "\". " + Names.suggest(field, fields.names());
    }

    ColumnType type(int field) {
        return types[field];
    }

    /** A field's value in its declared type. */
    @Nullable
    Object typed(Row row, int field) {
        Object raw = row.values()[field];
        Codec codec = codecs[field];
        // What a database gave stands as it is, unless the job asks for another type.
        if (codec == null
                || (!(raw instanceof String)
                        && types[field].equals(fields.types().get(field)))) {
            return raw;
        }
        try {
            return codec.convert(raw);
        } catch (BadValue e) {
            if (types[field].equals(fields.types().get(field))) {
                return raw;
            }
            throw new RowFault(null, "field \"" + fields.names().get(field) + "\": " + e.getMessage());
        }
    }

    private static Kind kindOf(Origin.FieldType type) {
        return switch (type) {
            case TEXT -> Kind.TEXT;
            case INTEGER -> Kind.INTEGER;
            case DECIMAL -> Kind.DECIMAL;
            case NUMBER -> Kind.DOUBLE;
            case BOOLEAN -> Kind.BOOLEAN;
            case DATE -> Kind.DATE;
            case TIME -> Kind.TIME;
            case TIMESTAMP -> Kind.TIMESTAMP;
        };
    }
}
