package io.github.cameletl.origin;

import static io.github.cameletl.origin.Reading.format;
import static io.github.cameletl.origin.Reading.row;
import static io.github.cameletl.origin.Reading.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.cameletl.job.EtlException;
import io.github.cameletl.job.Format;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringReader;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.camel.CamelContext;
import org.apache.camel.ConsumerTemplate;
import org.apache.camel.Exchange;
import org.apache.camel.converter.stream.InputStreamCache;
import org.apache.camel.converter.stream.ReaderCache;
import org.apache.camel.impl.DefaultCamelContext;
import org.apache.camel.support.DefaultExchange;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MessageOriginTest {

    private static final String TEXT = "id;city\n1;Köln\n";
    private static final byte[] BYTES = TEXT.getBytes(StandardCharsets.UTF_8);
    private static CamelContext context;

    @TempDir
    Path folder;

    @BeforeAll
    static void start() {
        context = new DefaultCamelContext();
        context.start();
    }

    @AfterAll
    static void stop() {
        context.stop();
    }

    private static Exchange message(Object body) {
        Exchange exchange = new DefaultExchange(context);
        exchange.getMessage().setBody(body);
        return exchange;
    }

    private static List<Object> read(Object body, String... options) {
        try (MessageOrigin origin = MessageOrigin.of(message(body), format(options))) {
            return table(origin);
        }
    }

    private static String identity(Object body, String fileName) {
        Exchange exchange = message(body);
        exchange.getMessage().setHeader(Exchange.FILE_NAME, fileName);
        try (MessageOrigin origin = MessageOrigin.of(exchange, Format.DEFAULT)) {
            assertThat(origin.delivery()).isNull();
            return origin.identity();
        }
    }

    @Test
    void textInAnyFormIsDelimitedText() throws IOException {
        Path path = Files.write(folder.resolve("a.csv"), BYTES);
        InputStreamCache used = new InputStreamCache(BYTES);
        assertThat(used.readAllBytes()).isEqualTo(BYTES);
        for (Object body : List.of(
                TEXT,
                BYTES,
                path,
                path.toFile(),
                new ByteArrayInputStream(BYTES),
                new StringReader(TEXT),
                used,
                new ReaderCache(TEXT),
                ByteBuffer.wrap(BYTES))) {
            assertThat(read(body)).as(body.getClass().getName()).containsExactly(row("id", "city"), row("1", "Köln"));
        }
        assertThat(used.readAllBytes()).isEqualTo(BYTES);
    }

    @Test
    void aLargeStreamCanBeReadTwice() {
        byte[] bytes = ("a\n" + ("x".repeat(999) + "\n").repeat(3000)).getBytes(StandardCharsets.UTF_8);
        assertThat(read(new ByteArrayInputStream(bytes))).hasSize(3001).endsWith(row("x".repeat(999)));
    }

    @Test
    void aCharsetAppliesToBytesAndNotToText() {
        assertThat(read(TEXT, "charset", "windows-1252")).endsWith(row("1", "Köln"));
        Exchange exchange = message(TEXT.getBytes(StandardCharsets.ISO_8859_1));
        exchange.setProperty(Exchange.CHARSET_NAME, "ISO-8859-1");
        assertThat(table(MessageOrigin.of(exchange, Format.DEFAULT))).endsWith(row("1", "Köln"));
    }

    @Test
    void mapsGiveTheUnionOfTheirKeys() {
        List<Map<String, Object>> maps = List.of(Map.of("a", 1), Map.of("b", "x"));
        AtomicBoolean closed = new AtomicBoolean();
        for (Object body :
                List.of(maps, maps.iterator(), maps.stream().onClose(() -> closed.set(true)), maps.toArray())) {
            assertThat(read(body)).containsExactly(row("a", "b"), row(1L, null), row(null, "x"));
        }
        assertThat(closed).isTrue();
        assertThat(read(Map.of("a", true))).containsExactly(row("a"), row(true));
        assertThat(read(List.of())).containsExactly(row());
    }

    @Test
    void listsStartWithAHeaderUnlessTheFormatSaysOtherwise() {
        assertThat(read(List.of(row("a", "b"), row(1, null), row("x"))))
                .containsExactly(row("a", "b"), row(1L, null), "1 field separated by \",\", expected 2: \"x\"");
        assertThat(read(List.of(row(1, 2)), "header", "false", "columns", "x,y"))
                .containsExactly(row("x", "y"), row(1L, 2L));
        assertThatThrownBy(() -> read(List.of(row(1, 2)))).hasMessageContaining("set \"header\" to false");
    }

    @Test
    void aResultSetIsReadWithoutTheJvmsZone() throws SQLException {
        // Tokyo's clocks skipped this time.
        String query = "select 1 \"id\", timestamp '1950-05-07 00:30:00' \"at\", date '1500-01-01' \"day\"";
        try (var connection = DriverManager.getConnection("jdbc:h2:mem:");
                ResultSet results = connection.createStatement().executeQuery(query)) {
            assertThat(read(results))
                    .containsExactly(
                            row("id", "at", "day"),
                            row(1L, LocalDateTime.of(1950, 5, 7, 0, 30), LocalDate.of(1500, 1, 1)));
        }
    }

    @Test
    void aBodyWithoutRowsIsRefused() {
        assertThatThrownBy(() -> read(null)).isInstanceOf(EtlException.class).hasMessageContaining("has no body");
        assertThatThrownBy(() -> read(Map.of("a", new Object())))
                .isInstanceOf(EtlException.class)
                .hasMessageStartingWith("Item 1 of");
        assertThatThrownBy(() -> read(Duration.ZERO)).hasMessageContaining("java.time.Duration, which holds no rows");
        assertThatThrownBy(() -> read(List.of(Map.of("a", 1), "x")))
                .hasMessageContaining("Item 2 of the message body is a java.lang.String");
    }

    @Test
    void aFileIsKnownByItsNameAndFirstRowAndAnyOtherMessageByItsContent() {
        assertThat(identity("a\n1\nbad\n", "a.csv"))
                .isEqualTo(identity("a\n1\n2\n", "a.csv"))
                .isNotEqualTo(identity("a\n3\nbad\n", "a.csv"))
                .isNotEqualTo(identity("a\n1\nbad\n", "b.csv"));
        assertThat(identity(TEXT, null))
                .hasSize(64)
                .isEqualTo(identity(BYTES, null))
                .isNotEqualTo(identity(TEXT + "2;Bonn\n", null));
        assertThat(identity(Map.of("a", 1), null))
                .isEqualTo(identity(Map.of("a", 1L), null))
                .isNotEqualTo(identity(Map.of("a", 2), null))
                .isNotEqualTo(identity(Map.of("b", 1), null));
    }

    @Test
    void aConsumedFileIsADeliveryAndAPartOfItIsNot() throws Exception {
        Path path = Files.setLastModifiedTime(Files.write(folder.resolve("a.csv"), BYTES), FileTime.fromMillis(5000));
        try (ConsumerTemplate consumer = context.createConsumerTemplate()) {
            Exchange exchange = consumer.receive("file:" + folder + "?noop=true&initialDelay=0", 30_000);
            MessageOrigin origin = MessageOrigin.of(exchange, Format.DEFAULT);
            assertThat(table(origin)).endsWith(row("1", "Köln"));
            assertThat(origin.name()).isEqualTo("a.csv");
            assertThat(origin.identity()).startsWith(path + "#");
            assertThat(origin.delivery()).isEqualTo(BYTES.length + "@5000");

            exchange.getMessage().setBody("id\n1\n");
            assertThat(MessageOrigin.of(exchange, Format.DEFAULT).delivery()).isNull();
        }
    }
}
