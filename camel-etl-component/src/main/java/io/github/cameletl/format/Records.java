package io.github.cameletl.format;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Iterator;
import java.util.Objects;
import org.apache.camel.CamelContext;
import org.apache.camel.dataformat.csv.CsvDataFormat;
import org.apache.camel.support.DefaultExchange;
import org.apache.commons.csv.CSVException;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.csv.QuoteMode;
import org.jspecify.annotations.Nullable;

/** The records of delimited text as Camel CSV parses them, each with its line and, on demand, its raw text. */
final class Records {

    private final TextInput input;
    private final Syntax syntax;
    private final RecordGuard guard;
    private final Iterator<?> records;
    private final long firstPosition;
    private final long firstLine;
    private long nextLine;

    /** Reads from the line that {@code input} was last sent to. */
    Records(CamelContext context, TextInput input, Syntax syntax) {
        this.input = input;
        this.syntax = syntax;
        this.guard = new RecordGuard(input, syntax);
        this.firstPosition = input.position();
        this.firstLine = input.keptLine();
        this.nextLine = firstLine;
        CsvDataFormat csv = new CsvDataFormat(CSVFormat.RFC4180
                .builder()
                .setDelimiter(syntax.delimiter())
                .setQuote(syntax.quote() == Syntax.NO_QUOTE ? null : Character.valueOf((char) syntax.quote()))
                // In this mode an empty cell is null unless it is quoted.
                .setQuoteMode(QuoteMode.ALL_NON_NULL)
                .get());
        csv.setLazyLoad(true);
        csv.setRecordConverter(this::cells);
        csv.start();
        try {
            this.records = (Iterator<?>) csv.unmarshal(new DefaultExchange(context), guard);
        } catch (Exception e) {
            throw new IllegalStateException("Camel CSV did not accept a reader", e);
        }
    }

    private String[] cells(CSVRecord record) {
        input.keepFrom(firstPosition + record.getCharacterPosition(), nextLine);
        nextLine = firstLine + record.getParser().getCurrentLineNumber();
        guard.expect(nextLine);
        return record.values();
    }

    /** The next record's cells, or null after the last. */
    @Nullable
    String @Nullable [] next() {
        try {
            return records.hasNext() ? (String[]) records.next() : null;
        } catch (UncheckedIOException e) {
            throw input.failure(nextLine, describe(Objects.requireNonNull(e.getCause())));
        }
    }

    private static String describe(IOException failure) {
        if (!(failure instanceof CSVException)) {
            return "cannot be read: " + failure.getMessage();
        }
        return (String.valueOf(failure.getMessage()).contains("EOF")
                        ? "a quote is opened in this record and never closed."
                        : "text follows a closing quote in this record.")
                + " Double any quote inside a quoted value, check \"delimiter\", or set \"quote\" to none if quotes are ordinary characters in this file.";
    }

    /** Where the latest record starts. */
    long line() {
        return input.keptLine();
    }

    long nextLine() {
        return nextLine;
    }

    /** The latest record as it was written, without its line end. */
    String raw() {
        long end = input.startOf(nextLine);
        while (end > input.kept() && (input.charAt(end - 1) == '\n' || input.charAt(end - 1) == '\r')) {
            end--;
        }
        return input.text(input.kept(), end);
    }

    boolean endsWithCrLf() {
        long end = input.startOf(nextLine);
        return end - input.kept() >= 2 && input.text(end - 2, end).equals("\r\n");
    }

    /** Whether the latest record has nothing but delimiters and white space. */
    boolean isBlank(@Nullable String[] cells) {
        for (String cell : cells) {
            if (cell != null && !cell.isBlank()) {
                return false;
            }
        }
        return raw().indexOf(syntax.quote()) < 0;
    }

    /** Turns those cells of the latest record that spell {@code nullText} without quotes into null. */
    void applyNullText(@Nullable String[] cells, String nullText) {
        int last = cells.length - 1;
        while (last >= 0 && !nullText.equals(cells[last])) {
            last--;
        }
        // The parser tells quoted from bare only for one marker, and the empty cell has taken that place.
        long at = input.kept();
        for (int i = 0; i <= last; i++) {
            String cell = cells[i];
            boolean quoted = cell != null && input.charAt(at) == syntax.quote();
            if (!quoted && nullText.equals(cell)) {
                cells[i] = null;
            }
            if (i < last) {
                at = quoted ? afterQuoted(at) : at + (cell == null ? 0 : cell.length());
                at += syntax.delimiter().length();
            }
        }
    }

    /** Where the delimiter after the quoted cell at {@code start} is. */
    private long afterQuoted(long start) {
        long at = start;
        while (input.charAt(at) == syntax.quote()) {
            do {
                at++;
            } while (input.charAt(at) != syntax.quote());
            at++;
        }
        // The parser allows white space after the closing quote.
        while (!input.text(at, at + syntax.delimiter().length()).equals(syntax.delimiter())) {
            at++;
        }
        return at;
    }
}
