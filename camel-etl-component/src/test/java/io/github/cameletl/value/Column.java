package io.github.cameletl.value;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.cameletl.job.Format;
import io.github.cameletl.job.Mapping;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.assertj.core.api.AbstractThrowableAssert;

/** A column under test, with the options of its origin and its mapping. */
record Column(ColumnType type, Map<String, String> origin, Set<Mapping.Option> options) {

    static Column of(ColumnType type) {
        return new Column(type, Map.of(), Set.of());
    }

    static Column of(ColumnType.Kind kind) {
        return of(ColumnType.of(kind));
    }

    static Column of(ColumnType.Kind kind, int size, int scale, ColumnType.Trait... traits) {
        return of(ColumnType.of(kind, size, scale, traits));
    }

    Column with(String option, String value) {
        Map<String, String> more = new HashMap<>(origin);
        more.put(option, value);
        return new Column(type, more, options);
    }

    Column with(Mapping.Option option) {
        return new Column(type, origin, Set.of(option));
    }

    Format format() {
        return new Format(
                null,
                null,
                origin.get("delimiter"),
                null,
                true,
                null,
                null,
                List.of(),
                null,
                origin.get("dateFormat"),
                origin.get("locale"),
                origin.get("timeZone"),
                false);
    }

    Codec codec() {
        return Codec.of(type, format(), null, options);
    }

    Object convert(Object value) {
        return codec().convert(value);
    }

    String text(Object value) {
        return Values.text(convert(value));
    }

    AbstractThrowableAssert<?, ?> refuses(Object value) {
        return assertThatThrownBy(() -> convert(value), "converting %s", value).isInstanceOf(BadValue.class);
    }
}
