package io.github.cameletl.format;

import io.github.cameletl.job.EtlException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;

/**
 * The first records of a file as one delimiter splits them, and what they say about the table's shape.
 *
 * @param rows without the blank ones
 * @param broken whether the quoting went wrong after them
 */
record Sample(Syntax syntax, List<Sample.Line> rows, boolean broken) {

    private static final int ROWS = 60;
    private static final int TITLE_ROWS = 10;

    /** Numbers, amounts, dates and times: what data holds and a header does not. */
    private static final Pattern VALUE = Pattern.compile("[-+(\\p{Sc}\\h]*+\\d[-+\\d.,:/'TZ%)\\p{Sc}\\h]*+");

    /**
     * One record, with null cells as empty text.
     *
     * @param number from 1 at the start of the sample
     * @param afterGap whether a blank row comes just before it
     */
    record Line(long number, List<String> cells, boolean afterGap) {

        int width() {
            return cells.size();
        }

        long filled() {
            return cells.stream().filter(cell -> !cell.isBlank()).count();
        }

        /** The width without unnamed last columns; a title that is padded out with delimiters still spans two. */
        int named() {
            int named = width();
            while (named > 2 && cells.get(named - 1).isBlank()) {
                named--;
            }
            return named;
        }

        boolean spans(Line row) {
            return row.width() >= named() && row.width() <= width();
        }

        boolean hasValue() {
            return IntStream.range(0, width()).anyMatch(this::hasValueAt);
        }

        /** Such as "Smith, John", which is one phrase and not two cells. */
        boolean hasSpaceAfterDelimiter() {
            return cells.stream().skip(1).anyMatch(cell -> cell.startsWith(" "));
        }

        boolean hasValueAt(int column) {
            return column < width() && VALUE.matcher(cells.get(column)).matches();
        }
    }

    /** Splits {@code text}, whose last record is not to be trusted if it was {@code cut} from a longer one. */
    static Sample of(CamelContext context, Syntax syntax, String text, boolean cut) {
        Records records = new Records(context, TextInput.of(text), syntax);
        List<Line> rows = new ArrayList<>();
        boolean afterGap = false;
        try {
            for (var cells = records.next(); cells != null && rows.size() < ROWS; cells = records.next()) {
                boolean blank = records.isBlank(cells);
                if (!blank) {
                    rows.add(new Line(
                            records.line(),
                            Arrays.stream(cells)
                                    .map(cell -> Objects.toString(cell, ""))
                                    .toList(),
                            afterGap));
                }
                afterGap = blank;
            }
        } catch (EtlException e) {
            // If this delimiter is chosen all the same, the real pass reports it.
            return new Sample(syntax, rows, !cut);
        }
        return new Sample(syntax, cut && rows.size() > 1 ? rows.subList(0, rows.size() - 1) : rows, false);
    }

    int width() {
        return rows.isEmpty() ? 0 : rows.get(0).width();
    }

    /** The share of the rows below {@code top} that are as wide as it; 1 if there are none. */
    double agreement(int top) {
        long below = rows.size() - top - 1L + (broken ? 1 : 0);
        long alike = count(top, rows.get(top)::spans);
        return below == 0 ? 1 : (double) alike / below;
    }

    private long count(int top, Predicate<Line> test) {
        return rows.stream().skip(top + 1L).filter(test).count();
    }

    private boolean mostBelow(int top, Predicate<Line> test) {
        return 2 * count(top, test) > rows.size() - top - 1;
    }

    /** Whether the first row and most of the others make a table of several columns. */
    boolean isTable() {
        return width() > 1
                && agreement(0) > 0.5
                && (rows.size() == 1 || rows.get(0).spans(rows.get(1)))
                && rows.get(0).cells().stream().noneMatch(this::hasLoneQuote);
    }

    /** Such a cell is half of a quoted one that the wrong delimiter has split. */
    private boolean hasLoneQuote(String cell) {
        return cell.chars().filter(c -> c == syntax.quote()).count() % 2 == 1;
    }

    /** The row where a table starts below one or more rows that are too short to be its header; 0 if there is none. */
    int tableBelowTitle() {
        long title = 0;
        for (int top = 0; top < rows.size() && top <= TITLE_ROWS && title <= 2; top++) {
            if (top > 0 && rows.get(top).filled() > title && agreement(top) > 0.5) {
                return top;
            }
            title = Math.max(title, rows.get(top).filled());
        }
        return 0;
    }

    /** Whether the row at {@code top} is surely the header, so that the rows above it are no data. */
    boolean isHeader(int top) {
        Line head = rows.get(top);
        List<String> names =
                head.cells().stream().filter(cell -> !cell.isBlank()).toList();
        if (head.hasValue()
                || Set.copyOf(names).size() < names.size()
                || names.size() + 1 < head.named()
                || !rows.subList(0, top).stream().allMatch(row -> mayBeTitle(row, head))) {
            return false;
        }
        if (IntStream.range(0, head.width()).anyMatch(column -> mostBelow(top, row -> row.hasValueAt(column)))) {
            return true;
        }
        // A table of nothing but text must be told from one column of text that holds the delimiter.
        Line title = rows.get(0);
        boolean wordy = title.cells().stream().anyMatch(cell -> cell.strip().contains(" "));
        boolean padded = title.width() == head.width();
        boolean remark =
                title.cells().get(0).startsWith("#") || title.cells().get(0).contains(": ");
        long signs = Stream.of(wordy, padded, remark, head.afterGap(), names.size() > 2 && top < rows.size() - 1)
                .filter(sign -> sign)
                .count();
        return signs >= 2 && title.filled() == 1 && !head.hasSpaceAfterDelimiter();
    }

    /** Tells "Sales", "Sales, March", "Date:,2026-03-01" and "In,,Out," from a header that lacks a name. */
    private static boolean mayBeTitle(Line row, Line head) {
        if (row.width() == head.width() && !row.cells().get(row.width() - 1).isBlank()) {
            return false;
        }
        return row.filled() == 1
                || head.afterGap()
                || row.hasValue()
                || row.cells().get(1).isBlank()
                || row.cells().get(0).endsWith(":")
                || (row.hasSpaceAfterDelimiter() && !head.hasSpaceAfterDelimiter());
    }

    /** Whether the rows above {@code top} have only a first cell and most below have more, as under a title. */
    boolean mayBeHeader(int top) {
        return rows.subList(0, top).stream()
                        .allMatch(
                                row -> row.filled() == 1 && !row.cells().get(0).isBlank())
                && mostBelow(top, row -> row.filled() > 1);
    }
}
