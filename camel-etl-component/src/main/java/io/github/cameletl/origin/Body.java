package io.github.cameletl.origin;

import io.github.cameletl.engine.Rows;
import io.github.cameletl.format.Content;
import io.github.cameletl.format.FileType;
import io.github.cameletl.job.EtlException;
import io.github.cameletl.job.Format;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Reader;
import java.io.StringReader;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.StreamCache;
import org.apache.camel.WrappedFile;
import org.apache.camel.support.ExchangeHelper;
import org.apache.camel.util.IOHelper;
import org.jspecify.annotations.Nullable;

/**
 * A message body in a form that can be read any number of times.
 *
 * @param content the bytes that the rows come from
 * @param keys the field names, where the content does not hold them
 * @param release frees what was copied
 */
record Body(Supplier<Rows> rows, Content content, List<String> keys, Runnable release) {

    static Body of(Exchange exchange, String name, Format format) {
        Object body = exchange.getMessage().getBody();
        if (body instanceof WrappedFile<?> wrapped) {
            // A remote file's body is what was downloaded.
            body = wrapped.getFile() instanceof File file ? file : wrapped.getBody();
        }
        if (body == null) {
            throw new EtlException(
                    "The message has no body. Send a file, text, a map or a list of maps, or give the job an origin.");
        }
        Rows objects = objects(body, name, format);
        if (objects == null) {
            return ofFile(exchange, body, name, format);
        }
        try {
            Spool spool = new Spool(name, objects);
            return new Body(spool::open, spool.content(), objects.fields().names(), spool::close);
        } finally {
            // These may hold a cursor, and nobody can use them again.
            if (body instanceof Stream<?> stream) {
                stream.close();
            } else if (body instanceof Iterator<?> && body instanceof Closeable iterator) {
                IOHelper.close(iterator);
            }
        }
    }

    private static @Nullable Rows objects(Object body, String name, Format format) {
        if (body instanceof ResultSet results) {
            return new ResultRows(name, results);
        }
        Iterator<?> items;
        if (body instanceof Map<?, ?>) {
            items = List.of(body).iterator();
        } else if (body instanceof Iterable<?> iterable && !(body instanceof Path)) {
            items = iterable.iterator();
        } else if (body instanceof Iterator<?> iterator) {
            items = iterator;
        } else if (body instanceof Stream<?> stream) {
            items = stream.iterator();
        } else if (body instanceof Object[] array) {
            items = Arrays.asList(array).iterator();
        } else {
            return null;
        }
        return new ObjectRows(name, items, format);
    }

    static @Nullable Path pathOf(@Nullable Object body) {
        return body instanceof File file ? file.toPath() : body instanceof Path path ? path : null;
    }

    private static Body ofFile(Exchange exchange, Object body, String name, Format declared) {
        CamelContext context = exchange.getContext();

        boolean decoded = body instanceof CharSequence || body instanceof Reader;
        Format format = decoded
                ? declared.withCharset("UTF-8")
                : declared.charset() == null
                        ? declared.withCharset(ExchangeHelper.getCharsetName(exchange, false))
                        : declared;
        Path path = pathOf(body);
        if (path != null) {
            LocalFile file = new LocalFile(path);
            Content content = file.content();
            return new Body(() -> FileType.open(context, content, format), content, List.of(), file::close);
        }
        Scratch copy = Scratch.of(name, out -> copy(exchange, body, out));
        return new Body(() -> FileType.open(context, copy, format), copy, List.of(), copy::close);
    }

    private static void copy(Exchange exchange, Object body, OutputStream out) throws IOException {
        // A cache may have been read before, and later steps of the route may read it again.
        Runnable rewind = body instanceof StreamCache cache ? cache::reset : () -> {};
        rewind.run();
        if (body instanceof CharSequence text) {
            copy(new StringReader(text.toString()), out);
        } else if (body instanceof Reader reader) {
            copy(reader, out);
        } else if (body instanceof byte[] bytes) {
            new ByteArrayInputStream(bytes).transferTo(out);
        } else if (body instanceof StreamCache cache) {
            cache.writeTo(out);
        } else {
            try (InputStream in =
                    exchange.getContext().getTypeConverter().tryConvertTo(InputStream.class, exchange, body)) {
                if (in == null) {
                    throw new EtlException(
                            "The message body is a " + body.getClass().getName()
                                    + ", which holds no rows. Convert it to a file, text, a map or a list of maps.");
                }
                in.transferTo(out);
            }
        }
        rewind.run();
    }

    private static void copy(Reader text, OutputStream out) throws IOException {
        try (Writer writer = new OutputStreamWriter(out, StandardCharsets.UTF_8.newEncoder())) {
            text.transferTo(writer);
        }
    }
}
