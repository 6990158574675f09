package io.github.cameletl.benchmark;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The generated inputs. The same name and size always give the same rows. */
enum Dataset {
    CUSTOMERS,
    /** The same ids as {@link #CUSTOMERS}, with other values. */
    EARLIER_CUSTOMERS,
    /** 1% of the rows repeat an id. */
    DUPLICATES,
    LONG_TEXT,
    /** {@link #CUSTOMERS} with no line break in a value, which fixed-width text could not hold. */
    ONE_LINE,
    /** An id, then eleven customers side by side without theirs: 100 columns. */
    WIDE,
    /** The companies that {@link #CUSTOMERS} name. */
    COMPANIES;

    private static final int WIDE_GROUPS = 11;

    List<Column> columns() {
        return switch (this) {
            case WIDE -> wideColumns();
            case COMPANIES -> List.of(new Column("name", Kind.TEXT, "varchar(80)"));
            default -> Customers.COLUMNS;
        };
    }

    String header() {
        return columns().stream().map(Column::name).collect(Collectors.joining(","));
    }

    Stream<Line> lines(int rows) {
        Customers customers = new Customers(rows, this == EARLIER_CUSTOMERS ? 2 : 1, this == DUPLICATES ? 1 : 0);
        return IntStream.range(0, rows).mapToObj(number -> switch (this) {
            case LONG_TEXT -> customers.withLongNotes();
            case ONE_LINE ->
                new Line(
                        customers.get().cells().stream()
                                .map(cell -> cell.replace('\n', ' '))
                                .toList(),
                        false);
            case WIDE -> wideLine(number + 1, customers);
            case COMPANIES -> new Line(List.of(Customers.company(number)), false);
            default -> customers.get();
        });
    }

    /** The rows as CSV, written on first use. */
    Path file(Path cache, int rows) throws IOException {
        Path file = cache.resolve(name().toLowerCase(Locale.ROOT) + "-" + rows + ".csv");
        if (!Files.exists(file)) {
            Path partial = Files.createDirectories(cache)
                    .resolve(ProcessHandle.current().pid() + ".partial");
            try (Writer out = Files.newBufferedWriter(partial)) {
                out.write(header() + "\n");
                for (Iterator<Line> lines = lines(rows).iterator(); lines.hasNext(); ) {
                    out.write(lines.next().cells().stream()
                            .map(Dataset::quoted)
                            .collect(Collectors.joining(",", "", "\n")));
                }
            }
            Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
        }
        return file;
    }

    private static String quoted(String cell) {
        boolean plain = !cell.contains(",") && !cell.contains("\"") && !cell.contains("\n");
        return plain ? cell : '"' + cell.replace("\"", "\"\"") + '"';
    }

    private static List<Column> wideColumns() {
        List<Column> columns = new ArrayList<>(List.of(Customers.COLUMNS.get(0)));
        for (int group = 1; group <= WIDE_GROUPS; group++) {
            for (Column column : withoutId(Customers.COLUMNS)) {
                columns.add(new Column(column.name() + "_" + group, column.kind(), column.type()));
            }
        }
        return columns;
    }

    private static Line wideLine(int id, Customers customers) {
        List<String> cells = new ArrayList<>(List.of(Integer.toString(id)));
        for (int group = 1; group <= WIDE_GROUPS; group++) {
            cells.addAll(withoutId(customers.get().cells()));
        }
        return new Line(cells, false);
    }

    private static <T> List<T> withoutId(List<T> fields) {
        return fields.subList(1, fields.size());
    }
}
