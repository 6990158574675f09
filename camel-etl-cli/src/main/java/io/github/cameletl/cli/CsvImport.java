package io.github.cameletl.cli;

import io.github.cameletl.engine.Row;
import io.github.cameletl.engine.RowFault;
import io.github.cameletl.engine.RowSource;
import io.github.cameletl.engine.Rows;
import io.github.cameletl.job.EtlException;
import io.github.cameletl.job.Format;
import io.github.cameletl.job.Names;
import io.github.cameletl.origin.FileOrigin;
import io.github.cameletl.origin.MessageOrigin;
import io.github.cameletl.value.Values;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.function.Function;
import org.apache.camel.CamelContext;
import org.jspecify.annotations.Nullable;

/** Reads the rows of an import, and names the line of any that cannot be stored. */
final class CsvImport<T> implements Iterator<T>, AutoCloseable {
    private final RowSource source;
    private final Rows rows;
    private final int[] positions;
    private final Function<List<@Nullable String>, T> parser;
    private @Nullable Row next;

    /**
     * @param file "-" for standard input
     * @param columns the first two must be there; the parser gets their values in this order
     */
    CsvImport(Subcommand command, Path file, List<String> columns, Function<List<@Nullable String>, T> parser) {
        this.parser = parser;
        CamelContext camel = command.camel.get();
        source = file.toString().equals("-")
                ? MessageOrigin.of(command.standardInput(), Format.DEFAULT)
                : new FileOrigin(camel, file, Format.DEFAULT);
        rows = source.open();
        try {
            List<String> names = rows.fields().names();
            positions = columns.stream()
                    .mapToInt(column -> Names.indexOf(names, column))
                    .toArray();
            if (positions[0] < 0
                    || positions[1] < 0
                    || Arrays.stream(positions).filter(at -> at >= 0).count() < names.size()) {
                throw new EtlException(source.name() + ": the header must be " + String.join(",", columns) + ".");
            }
            next = rows.next();
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    @Override
    public boolean hasNext() {
        return next != null;
    }

    @Override
    public T next() {
        Row row = next;
        if (row == null) {
            throw new NoSuchElementException();
        }
        next = rows.next();
        try {
            if (row.fault() != null) {
                throw new EtlException(row.fault());
            }
            List<@Nullable String> values = new ArrayList<>(positions.length);
            for (int position : positions) {
                Object value = position < 0 ? null : row.values()[position];
                values.add(value == null ? null : Values.text(value));
            }
            return parser.apply(values);
        } catch (EtlException | RowFault e) {
            throw new EtlException(
                    source.name() + " line " + row.line() + ": " + e.getMessage() + " Nothing was imported.", e);
        }
    }

    static String required(String column, @Nullable String value) {
        if (value == null) {
            throw new EtlException("\"" + column + "\" is empty. Fill it in, or write \"\" for empty text.");
        }
        return value;
    }

    @Override
    public void close() {
        rows.close();
        source.close();
    }
}
