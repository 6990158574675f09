package io.github.cameletl.origin;

import io.github.cameletl.engine.Row;
import io.github.cameletl.engine.RowSource;
import io.github.cameletl.engine.Rows;
import io.github.cameletl.job.Format;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.apache.camel.impl.DefaultCamelContext;

/** What the tests of origins and layouts share. */
final class Reading {

    static final CamelContext CONTEXT = new DefaultCamelContext();

    private Reading() {}

    /** A format from option names and values in turn. */
    static Format format(String... options) {
        Map<String, String> set = new HashMap<>();
        for (int i = 0; i < options.length; i += 2) {
            set.put(options[i], options[i + 1]);
        }
        Function<String, Integer> number = key -> set.containsKey(key) ? Integer.valueOf(set.get(key)) : null;
        return new Format(
                set.get("format"),
                set.get("charset"),
                set.get("delimiter"),
                set.get("quote"),
                !"false".equals(set.get("header")),
                number.apply("headerRow"),
                number.apply("firstDataRow"),
                set.containsKey("columns") ? List.of(set.get("columns").split(",", -1)) : List.of(),
                set.get("nullText"),
                set.get("dateFormat"),
                null,
                null,
                set.containsKey("escapeFormulas"));
    }

    static List<Object> row(Object... values) {
        return Arrays.asList(values);
    }

    static List<Row> rows(RowSource source) {
        try (Rows rows = source.open()) {
            return Stream.generate(rows::next).takeWhile(Objects::nonNull).toList();
        }
    }

    static List<String> names(RowSource source) {
        try (Rows rows = source.open()) {
            return rows.fields().names();
        }
    }

    /** The names, then each row's values or else its fault. */
    static List<Object> table(RowSource source) {
        List<Object> table = new ArrayList<>();
        table.add(names(source));
        rows(source).forEach(row -> table.add(row.fault() == null ? row(row.values()) : row.fault()));
        return table;
    }

    static RowSource file(Path folder, String text, String... options) {
        return file(folder, text.getBytes(StandardCharsets.UTF_8), options);
    }

    static RowSource file(Path folder, byte[] bytes, String... options) {
        try {
            return new FileOrigin(CONTEXT, Files.write(folder.resolve("in.csv"), bytes), format(options));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Short text made of the pieces that trouble delimited files; sometimes null. */
    static String awkward(Random random) {
        String[] pieces = {
            "a", "7", ",", ";", "\t", "|", "~", "\"", "'", " ", "\n", "\r", "\r\n", "é", "😀", "NULL", "=", "-", "@",
            "\0", "\uFEFF"
        };
        StringBuilder text = new StringBuilder();
        for (int left = random.nextInt(4); left > 0; left--) {
            text.append(pieces[random.nextInt(pieces.length)]);
        }
        return random.nextInt(8) == 0 ? null : text.toString();
    }
}
