package io.github.cameletl.origin;

import io.github.cameletl.engine.Row;
import io.github.cameletl.engine.RowSource;
import io.github.cameletl.engine.Rows;
import io.github.cameletl.format.Content;
import io.github.cameletl.job.EtlException;
import io.github.cameletl.job.Format;
import io.github.cameletl.value.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.HexFormat;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.apache.camel.WrappedFile;
import org.apache.camel.util.FileUtil;
import org.jspecify.annotations.Nullable;

/** The rows in a message's body. A file is read in place; anything else is copied at once, so it can be read again. */
public final class MessageOrigin implements RowSource {

    private final String name;
    private final @Nullable String path;
    private final Body body;
    private final @Nullable String delivery;
    private @Nullable String identity;

    private MessageOrigin(Exchange exchange, Format format) {
        Message message = exchange.getMessage();
        Path file = Body.pathOf(message.getBody());
        String fileName = file != null
                ? file.toAbsolutePath().normalize().toString()
                : message.getHeader(Exchange.FILE_NAME, String.class);
        this.path = file != null || fileName == null
                ? fileName
                : message.getHeader("CamelFileAbsolutePath", fileName, String.class);
        this.name = fileName == null ? "the message body" : FileUtil.stripPath(fileName);
        this.body = Body.of(exchange, name, format);
        this.delivery = delivery(message, body.content());
    }

    public static MessageOrigin of(Exchange exchange, Format format) {
        return new MessageOrigin(exchange, format);
    }

    /** The parts of a split file carry its headers too, and must not pass for redeliveries of one another. */
    private static @Nullable String delivery(Message message, Content content) {
        Long length = message.getHeader(Exchange.FILE_LENGTH, Long.class);
        Long modified = message.getHeader(Exchange.FILE_LAST_MODIFIED, Long.class);
        try {
            boolean whole = length != null && (message.getBody() instanceof WrappedFile || length == content.size());
            return whole && modified != null && modified > 0 ? length + "@" + modified : null;
        } catch (IOException e) {
            throw unreadable(content, e);
        }
    }

    /**
     * What makes this message a run of its own. A file is known by its path and first row, so that it stays the same
     * run when a later row is mended. Any other message is known by its content.
     */
    public synchronized String identity() {
        if (identity == null) {
            MessageDigest digest = sha256();
            if (path == null) {
                digestContent(digest);
            } else {
                digestFirstRow(digest);
            }
            String hash = HexFormat.of().formatHex(digest.digest());
            identity = path == null ? hash : path + "#" + hash.substring(0, 32);
        }
        return identity;
    }

    /** The same for each delivery of an unchanged file from a file or FTP consumer; null for any other message. */
    public @Nullable String delivery() {
        return delivery;
    }

    private void digestContent(MessageDigest digest) {
        digest.update(Json.write(body.keys()).getBytes(StandardCharsets.UTF_8));
        try (InputStream in = body.content().open()) {
            in.transferTo(new DigestOutputStream(OutputStream.nullOutputStream(), digest));
        } catch (IOException e) {
            throw unreadable(body.content(), e);
        }
    }

    private void digestFirstRow(MessageDigest digest) {
        try (Rows rows = open()) {
            Row first = rows.next();
            if (first != null) {
                digest.update(Json.write(Arrays.asList(first.values())).getBytes(StandardCharsets.UTF_8));
            }
        } catch (EtlException e) {
            // The run meets the same failure, and reports it.
            digest.reset();
        }
    }

    private static MessageDigest sha256() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every JVM has SHA-256", e);
        }
    }

    private static EtlException unreadable(Content content, IOException e) {
        return new EtlException(content.name() + " cannot be read: " + e, e);
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public Rows open() {
        return body.rows().get();
    }

    @Override
    public void close() {
        body.release().run();
    }
}
