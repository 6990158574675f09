package io.github.cameletl.engine;

import io.github.cameletl.job.EtlException;
import io.github.cameletl.job.Format;
import io.github.cameletl.job.Mapping;
import io.github.cameletl.job.Source;
import io.github.cameletl.value.ColumnType;
import io.github.cameletl.value.ColumnType.Kind;
import io.github.cameletl.value.TypeGuess;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Chooses the columns of a table that a stage is to create, with types that fit the whole origin. */
final class NewTable {

    private NewTable() {}

    static List<Column> columns(List<Mapping> mappings, OriginView origin, RowSource source) {
        if (mappings.isEmpty()) {
            throw new EtlException("the new table would have no column. Map one, or take a field out of \"ignore\".");
        }
        ColumnType[] types = new ColumnType[mappings.size()];
        List<Guess> guesses = new ArrayList<>();
        for (int i = 0; i < types.length; i++) {
            Mapping mapping = mappings.get(i);
            types[i] = known(mapping, origin);
            if (types[i].kind() == Kind.ANY && mapping.source() instanceof Source.Field field) {
                TypeGuess guess = new TypeGuess(origin.format, mapping.dateFormat());
                if (mapping.fallback() != null) {
                    guess.see(mapping.fallback().value());
                }
                guesses.add(new Guess(i, origin.indexOf(field.name()), guess));
            }
        }
        if (!guesses.isEmpty()) {
            read(source, guesses);
            guesses.forEach(guess -> types[guess.column()] = guess.type().type());
        }
        return IntStream.range(0, types.length)
                .mapToObj(i -> Column.of(mappings.get(i).column(), types[i]))
                .toList();
    }

    /** {@link ColumnType#ANY} where only the data can tell. */
    private static ColumnType known(Mapping mapping, OriginView origin) {
        Source source = mapping.source();
        if (!mapping.values().isEmpty()) {
            return ColumnType.TEXT;
        } else if (source instanceof Source.Field field) {
            return origin.type(origin.require(field.name(), "the mapping of \"" + mapping.column() + "\""));
        } else if (source instanceof Source.Constant constant) {
            TypeGuess guess = new TypeGuess(Format.DEFAULT);
            guess.see(constant.value());
            return guess.type();
        } else if (source instanceof Source.Counter) {
            return ColumnType.of(Kind.INTEGER, Long.SIZE, 0);
        }
        return source instanceof Source.Now ? ColumnType.of(Kind.INSTANT, 0, 6) : ColumnType.TEXT;
    }

    private static void read(RowSource source, List<Guess> guesses) {
        try (Rows rows = source.open()) {
            for (Row row = rows.next(); row != null; row = rows.next()) {
                if (row.fault() == null) {
                    for (Guess guess : guesses) {
                        guess.type().see(row.values()[guess.field()]);
                    }
                }
            }
        }
    }

    private record Guess(int column, int field, TypeGuess type) {}
}
