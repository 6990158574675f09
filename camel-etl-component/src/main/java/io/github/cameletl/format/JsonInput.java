package io.github.cameletl.format;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import io.github.cameletl.job.EtlException;
import io.github.cameletl.job.Format;
import io.github.cameletl.value.Json;
import java.io.IOException;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A JSON parser whose failures name their position, and which holds no more than one value of limited size. */
final class JsonInput implements AutoCloseable {

    private static final int LIMIT = RecordCursor.LIMIT;

    private static final JsonFactory FACTORY = JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(Json.MAX_DEPTH)
                    .maxNumberLength(LIMIT)
                    .build())
            .build();

    final JsonParser parser;
    private final String name;
    private final TextInput text;
    private long heldFrom = Long.MAX_VALUE;
    private long heldLine;

    JsonInput(Content content, Format format) {
        this.name = content.name();
        try {
            this.text = TextInput.of(content, Syntax.charset(format));
            this.parser = FACTORY.createParser(text.forgetful(this::checkSize));
        } catch (IOException e) {
            throw content.unreadable(e);
        }
    }

    /** The value that starts at the current token. */
    @Nullable
    Object value() throws IOException {
        hold();
        Object value = Json.read(parser);
        heldFrom = Long.MAX_VALUE;
        return value;
    }

    /** Passes over the value that starts at the current token; false if it is not an object. */
    boolean skim(Consumer<String> names) throws IOException {
        hold();
        boolean object = parser.currentToken() == JsonToken.START_OBJECT;
        if (object) {
            for (String field = parser.nextFieldName(); field != null; field = parser.nextFieldName()) {
                names.accept(field);
                parser.nextToken();
                parser.skipChildren();
            }
        } else {
            parser.skipChildren();
        }
        heldFrom = Long.MAX_VALUE;
        return object;
    }

    private void hold() {
        heldFrom = text.position();
        heldLine = parser.currentTokenLocation().getLineNr();
    }

    /** Where the latest value starts. */
    long line() {
        return heldLine;
    }

    EtlException failure(Exception cause) {
        JsonLocation at = parser.currentLocation();
        String problem = cause.getMessage();
        if (cause instanceof StreamConstraintsException
                && String.valueOf(problem).contains("nesting")) {
            problem = "arrays and objects nest more than " + Json.MAX_DEPTH + " deep, which is the limit.";
        } else if (cause instanceof JsonProcessingException broken) {
            at = Objects.requireNonNullElse(broken.getLocation(), at);
            problem = "this is not JSON (" + Json.fault(broken) + "). Correct the file, or set \"format\".";
        }
        return new EtlException(
                name + " line " + at.getLineNr() + ", column " + at.getColumnNr() + ": " + problem, cause);
    }

    @Override
    public void close() {
        text.close();
    }

    private void checkSize() {
        if (text.position() - heldFrom > LIMIT) {
            throw text.failure(
                    heldLine,
                    "the value that starts here has more than " + LIMIT
                            + " characters, the limit for one record and for what a path with \"..\", a slice or a function searches."
                            + " Set \"path\" to the array of records, such as $.data.");
        }
    }
}
