package io.github.cameletl.format;

import io.github.cameletl.engine.Fields;
import io.github.cameletl.engine.Row;
import io.github.cameletl.engine.Rows;
import io.github.cameletl.format.SheetCells.Line;
import io.github.cameletl.job.EtlException;
import io.github.cameletl.job.Format;
import io.github.cameletl.value.Values;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One pass over the table on a sheet, which may stand below a title and to the right of empty columns. */
final class SheetRows implements Rows {

    private static final int SAMPLE = 60;
    private static final Pattern NO_VALUE =
            Pattern.compile("(?s)cell [A-Z]+\\d+ holds \"(.*)\", which is (?:an error|a formula)[^\"]*+.*");

    private final SheetCells cells;
    private final Deque<Line> ahead = new ArrayDeque<>();
    private final @Nullable String nullText;
    private final long firstData;
    private final int left;
    private final Fields fields;

    static Rows open(Content content, Format format) {
        try {
            SheetCells cells = new SheetCells(content, format.structure().sheet());
            try {
                return new SheetRows(content.name(), cells, format);
            } catch (RuntimeException e) {
                cells.close();
                throw e;
            }
        } catch (IOException e) {
            throw content.unreadable(e);
        }
    }

    private SheetRows(String name, SheetCells cells, Format format) {
        this.cells = cells;
        this.nullText = Syntax.nullText(format);
        this.firstData = Objects.requireNonNullElse(format.firstDataRow(), 0);
        long first = format.header() ? Objects.requireNonNullElse(format.headerRow(), 0) : firstData;
        for (Line line; ahead.size() < SAMPLE && (line = cells.next()) != null; ) {
            if (line.number() >= first) {
                ahead.add(line);
            }
        }
        if (format.structure().sheet() == null
                && cells.visibleSheets().size() > 1
                && ahead.stream().allMatch(SheetRows::isLone)) {
            throw new EtlException(
                    name + ": the first sheet has at most one column, and could be a cover. Set \"sheet\" to one of "
                            + cells.visibleSheets() + ".");
        } else if (ahead.isEmpty()) {
            throw new EtlException(name + " has no header and no rows" + (first > 1 ? " from row " + first + " on" : "")
                    + ". Check \"sheet\".");
        }
        if (format.header() && format.headerRow() == null) {
            dropTitle(name);
        }
        // Without a header, an empty first column may be a field that is null so far.
        this.left = format.header() ? left(ahead) : 0;
        int width = width(ahead) - left;
        if (width > Fields.LIMIT) {
            throw new EtlException(name + " has more than " + Fields.LIMIT + " columns, which is the limit.");
        }
        Line header = format.header() ? ahead.remove() : null;
        // A cell cannot slip into the wrong column as it can in CSV, so data under no name is a field.
        this.fields = Fields.untyped(
                header == null
                        ? Header.absent(width, format)
                        : Header.padded(
                                Header.names(texts(header, left, width), format, name + " row " + header.number()),
                                width));
    }

    private void dropTitle(String name) {
        List<Sample.Line> rows = new ArrayList<>();
        int width = width(ahead);
        long previous = 0;
        for (Line line : ahead) {
            // A title often starts further left than its table.
            int start = left(
                    isLone(line)
                            ? List.of(line)
                            : ahead.stream().filter(row -> !isLone(row)).toList());
            rows.add(new Sample.Line(line.number(), texts(line, start, width), line.number() > previous + 1));
            previous = line.number();
        }
        Sample sample = new Sample(Syntax.of(Format.DEFAULT), rows, false);
        int top = sample.tableBelowTitle();
        if (top == 0 || (firstData > 0 && rows.get(top).number() >= firstData)) {
            return;
        }
        if (sample.isHeader(top)) {
            IntStream.range(0, top).forEach(title -> ahead.remove());
        } else if (sample.mayBeHeader(top)) {
            long first = rows.get(0).number();
            throw new EtlException(
                    name + " row " + first + ": this could be the header, or a title above the header in row "
                            + rows.get(top).number() + ". Set \"headerRow\" to " + first + " or "
                            + rows.get(top).number() + ".");
        }
    }

    private static boolean isLone(Line line) {
        return line.cells().stream().filter(cell -> !Values.isBlank(cell)).count() <= 1;
    }

    /** How many columns are empty before the first that holds something. */
    private static int left(Collection<Line> lines) {
        return lines.stream().flatMapToInt(SheetRows::filled).min().orElse(0);
    }

    private static int width(Collection<Line> lines) {
        return lines.stream().flatMapToInt(SheetRows::filled).max().orElse(0) + 1;
    }

    private static IntStream filled(Line line) {
        return IntStream.range(0, line.cells().size())
                .filter(i -> !Values.isBlank(line.cells().get(i)));
    }

    private static List<String> texts(Line line, int from, int count) {
        return IntStream.range(from, from + count)
                .mapToObj(i -> {
                    Object cell = i < line.cells().size() ? line.cells().get(i) : null;
                    return cell == null ? "" : Values.text(cell);
                })
                .toList();
    }

    @Override
    public Fields fields() {
        return fields;
    }

    @Override
    public @Nullable Row next() {
        Line line;
        do {
            line = ahead.isEmpty() ? cells.next() : ahead.remove();
        } while (line != null && line.number() < firstData);
        if (line == null) {
            return null;
        }
        @Nullable Object[] values = new Object[fields.names().size()];
        String fault = null;
        int outside = -1;
        for (int i = 0; i < line.cells().size(); i++) {
            Object cell = line.cells().get(i);
            if (cell == null || cell.equals(nullText)) {
                continue;
            }
            if (i >= left && i - left < values.length) {
                values[i - left] = cell;
                fault = fault == null && line.errors().containsKey(i)
                        ? noValue(line.errors().get(i), cell.toString())
                        : fault;
            } else if (!Values.isBlank(cell)) {
                outside = i;
            }
        }
        if (outside >= 0) {
            @Nullable Object[] all = Arrays.copyOf(values, values.length + 1);
            all[values.length] = line.cells().get(outside);
            fault = Ragged.fault(
                    Arrays.asList(all), "as cell " + SheetCells.letters(outside) + line.number() + " is under no name");
        }
        return new Row(line.number(), values, fault);
    }

    private static String noValue(String cell, String shown) {
        return "cell " + cell + " holds \"" + shown + "\", which is "
                + (shown.startsWith("=")
                        ? "a formula with no saved result. Open the workbook in a spreadsheet and save it."
                        : "an error. Correct it, or set \"nullText\" to it.");
    }

    /** Whether a replayed row still has the cell that {@code error} complains of. */
    static boolean stillLacksValue(String error, @Nullable Object[] values) {
        Matcher fault = NO_VALUE.matcher(error);
        return fault.matches() && Arrays.asList(values).contains(fault.group(1));
    }

    @Override
    public double progress() {
        return cells.progress();
    }

    @Override
    public void close() {
        cells.close();
    }
}
