package io.github.cameletl.format;

import io.github.cameletl.engine.Fields;
import io.github.cameletl.job.EtlException;
import java.io.IOException;
import java.io.Reader;

/**
 * Stands between the text and the parser, and refuses a record that would fill the heap before the parser returns it.
 * It looks at the text only once a record has grown long.
 */
final class RecordGuard extends Reader {

    /** The most characters in one record. */
    static final int LIMIT = 16 << 20;

    /** Any record up to this length is harmless. */
    private static final int LONG = 1 << 17;

    private enum State {
        CELL_START,
        PLAIN,
        QUOTED,
        AFTER_QUOTE
    }

    private final TextInput input;
    private final Syntax syntax;
    private long line;
    private long scanned = -1;
    private State state = State.CELL_START;

    private int cells;
    private int matched;

    RecordGuard(TextInput input, Syntax syntax) {
        this.input = input;
        this.syntax = syntax;
        this.line = input.keptLine();
    }

    /** Tells where the record that the parser reads next starts. */
    void expect(long nextLine) {
        line = nextLine;
    }

    static EtlException tooManyFields(TextInput input, long line) {
        return input.failure(
                line,
                "more than " + Fields.LIMIT + " fields, which is the limit. Check \"delimiter\", or split the file.");
    }

    @Override
    public int read(char[] target, int offset, int count) throws IOException {
        if (input.position() - input.kept() > LONG) {
            if (input.keptLine() < line || scanned < input.kept()) {
                input.keepFrom(input.startOf(line), line);
                scanned = input.kept();
                state = State.CELL_START;
                cells = 0;
                matched = 0;
            }
            check();
        }
        return input.read(target, offset, count);
    }

    private void check() {
        while (scanned < input.position()) {
            step(input.charAt(scanned++));
        }
        if (cells > Fields.LIMIT) {
            throw tooManyFields(input, line);
        }
        if (scanned - input.kept() > LIMIT) {
            throw input.failure(
                    line,
                    "the record is longer than " + LIMIT
                            + " characters, which is the limit. Look there for a quote that is never closed.");
        }
    }

    private void step(char c) {
        if (state == State.QUOTED) {
            state = c == syntax.quote() ? State.AFTER_QUOTE : state;
        } else if (c == syntax.quote() && state != State.PLAIN) {
            state = State.QUOTED;
        } else {
            String delimiter = syntax.delimiter();
            matched = c == delimiter.charAt(matched) ? matched + 1 : c == delimiter.charAt(0) ? 1 : 0;
            state = State.PLAIN;
            if (matched == delimiter.length()) {
                state = State.CELL_START;
                matched = 0;
                cells++;
            }
        }
    }

    /** Without this the parser, when it looks ahead for a long delimiter, stops at the end of its buffer. */
    @Override
    public boolean ready() {
        return true;
    }

    @Override
    public void close() {
        input.close();
    }
}
