package io.github.cameletl.format;

import io.github.cameletl.engine.Rows;
import io.github.cameletl.job.EtlException;
import io.github.cameletl.job.Format;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.nio.charset.StandardCharsets;
import org.apache.camel.util.IOHelper;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.jspecify.annotations.Nullable;

/**
 * Decodes strictly, and keeps the text from the start of the latest record, so that a record's raw form costs nothing
 * until it is asked for. Bad bytes fail only when the reader gets to them; an {@code InputStreamReader} would lose the
 * good text before them. Positions count characters from the start of the text.
 */
final class TextInput extends Reader {

    private static final int CHUNK = 1 << 16;

    private final String name;
    private final InputStream in;
    private final long size;
    private final CharsetDecoder decoder;
    private final ByteBuffer bytes;
    private char[] window;
    private long windowStart;
    private long decoded;
    private long position;
    private long kept;
    private long keptLine = 1;
    private long bytesRead;
    private boolean ended;
    private boolean undecodable;

    private TextInput(String name, InputStream in, long size, Charset charset) {
        this.name = name;
        this.in = in;
        this.size = size;
        this.decoder = charset.newDecoder();
        this.bytes = ByteBuffer.allocate(size > 0 && size < CHUNK ? (int) size + 16 : CHUNK)
                .flip();
        this.window = new char[2 * bytes.capacity()];
    }

    /** A byte order mark outranks {@code charset}. */
    static TextInput of(Content content, Charset charset) throws IOException {
        long size = content.size();
        BOMInputStream in = BOMInputStream.builder()
                .setInputStream(content.open())
                .setByteOrderMarks(
                        ByteOrderMark.UTF_8,
                        ByteOrderMark.UTF_16LE,
                        ByteOrderMark.UTF_16BE,
                        ByteOrderMark.UTF_32LE,
                        ByteOrderMark.UTF_32BE)
                .get();
        String marked = in.getBOMCharsetName();
        return new TextInput(content.name(), in, size, marked == null ? charset : Charset.forName(marked));
    }

    /** Makes rows of text that is open at its start. */
    interface Parser {
        Rows parse(TextInput input) throws IOException;
    }

    /** The rows own the text; if they cannot be made, it is closed. */
    static Rows read(Content content, Format format, Parser parser) {
        try {
            TextInput input = of(content, Syntax.charset(format));
            try {
                return parser.parse(input);
            } catch (IOException | RuntimeException e) {
                input.close();
                throw e;
            }
        } catch (IOException e) {
            throw content.unreadable(e);
        }
    }

    static TextInput of(String text) {
        byte[] utf8 = text.getBytes(StandardCharsets.UTF_8);
        return new TextInput("", new ByteArrayInputStream(utf8), utf8.length, StandardCharsets.UTF_8);
    }

    EtlException failure(long line, String problem) {
        return new EtlException(name + " line " + line + ": " + problem);
    }

    long position() {
        return position;
    }

    long kept() {
        return kept;
    }

    long keptLine() {
        return keptLine;
    }

    /** Lets go of the text before a line's start. */
    void keepFrom(long start, long line) {
        kept = start;
        keptLine = line;
    }

    /** Lets go of the text that has been read. */
    void release() {
        for (; kept < position; kept++) {
            keptLine += charAt(kept) <= '\r' && endsLine(kept) ? 1 : 0;
        }
    }

    /** This text for a parser that never looks back. */
    Reader forgetful(Runnable beforeEachRead) {
        return new java.io.FilterReader(this) {
            @Override
            public int read(char[] target, int offset, int length) throws IOException {
                beforeEachRead.run();
                release();
                return in.read(target, offset, length);
            }
        };
    }

    /** The next line without its end, or null after the last. It becomes the kept one. */
    @Nullable
    String readLine() throws IOException {
        release();
        long end = position;
        while (decodeTo(end + 1) && charAt(end) != '\n' && charAt(end) != '\r') {
            if (++end - kept > RecordCursor.LIMIT) {
                throw failure(
                        keptLine, "the line has more than " + RecordCursor.LIMIT + " characters, which is the limit.");
            }
        }
        if (end == decoded) {
            checkDecoded();
            position = end;
            return end == kept ? null : text(kept, end);
        }
        decodeTo(end + 2);
        position = end + (endsLine(end) ? 1 : 2);
        return text(kept, end);
    }

    char charAt(long at) {
        return window[(int) (at - windowStart)];
    }

    String text(long from, long to) {
        return new String(window, (int) (from - windowStart), (int) (to - from));
    }

    /** Where a line that has been reached starts, or else the end of what has been decoded. */
    long startOf(long line) {
        long at = kept;
        for (long passed = keptLine; passed < line && at < decoded; at++) {
            passed += endsLine(at) ? 1 : 0;
        }
        return at;
    }

    private boolean endsLine(long at) {
        char c = charAt(at);
        return c == '\n' || (c == '\r' && (at + 1 == decoded || charAt(at + 1) != '\n'));
    }

    /** Reads on from the start of a line, or of the kept one if that is later. */
    void seek(long line) throws IOException {
        while (keptLine < line && (decodeTo(kept + 2) || kept < decoded)) {
            keptLine += endsLine(kept++) ? 1 : 0;
        }
        position = kept;
    }

    /** Up to {@code length} characters that are still to be read. */
    String peek(int length) throws IOException {
        decodeTo(position + length);
        return text(position, Math.min(decoded, position + length));
    }

    /** Whether what has been decoded stops short at bad bytes. */
    boolean isUndecodable() {
        return undecodable;
    }

    private void checkDecoded() {
        if (undecodable) {
            long line = keptLine;
            for (long at = kept; at < decoded; at++) {
                line += endsLine(at) ? 1 : 0;
            }
            throw failure(
                    line,
                    "the bytes are not " + decoder.charset().name()
                            + " text. Set \"charset\" to the file's encoding, such as windows-1252, or save it as UTF-8.");
        }
    }

    double progress() {
        return size <= 0 || decoded == 0 ? 0 : Math.min(1, (double) bytesRead / size * position / decoded);
    }

    @Override
    public int read(char[] target, int offset, int length) throws IOException {
        if (!decodeTo(position + 1)) {
            checkDecoded();
            return -1;
        }
        int count = (int) Math.min(length, decoded - position);
        System.arraycopy(window, (int) (position - windowStart), target, offset, count);
        position += count;
        return count;
    }

    private boolean decodeTo(long wanted) throws IOException {
        while (decoded < wanted && !ended) {
            decodeChunk();
        }
        return decoded >= wanted;
    }

    private void decodeChunk() throws IOException {
        makeRoom(bytes.capacity() + 1);
        bytes.compact();
        int count = in.read(bytes.array(), bytes.position(), bytes.remaining());
        bytesRead += Math.max(count, 0);
        bytes.position(bytes.position() + Math.max(count, 0)).flip();
        CharBuffer chars = CharBuffer.wrap(window, 0, window.length - 1).position((int) (decoded - windowStart));
        CoderResult result = decoder.decode(bytes, chars, count < 0);
        undecodable = result.isError();
        ended = undecodable || (count < 0 && result.isUnderflow());
        if (undecodable) {
            // The parser looks one character past a CR, and must still be able to end that record.
            chars.limit(window.length).put('\uFFFD');
        }
        decoded = windowStart + chars.position();
    }

    private void makeRoom(int room) {
        if (window.length - (decoded - windowStart) < room) {
            int live = (int) (decoded - kept);
            char[] target = live + room <= window.length ? window : new char[live + live / 2 + room];
            System.arraycopy(window, (int) (kept - windowStart), target, 0, live);
            window = target;
            windowStart = kept;
        }
    }

    @Override
    public void close() {
        IOHelper.close(in);
    }
}
