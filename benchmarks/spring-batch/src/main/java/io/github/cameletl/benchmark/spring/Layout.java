package io.github.cameletl.benchmark.spring;

import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.infrastructure.item.file.FlatFileItemReader;
import org.springframework.batch.infrastructure.item.file.separator.DefaultRecordSeparatorPolicy;
import org.springframework.batch.infrastructure.item.file.transform.DelimitedLineTokenizer;
import org.springframework.batch.infrastructure.item.file.transform.FieldSet;
import org.springframework.core.io.FileSystemResource;

/** The columns of a file, mapped by position and without reflection. */
record Layout(List<String> names, List<Type> types) {

    private static final DateTimeFormatter MOMENT = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT);

    enum Type {
        TEXT,
        INTEGER,
        DECIMAL,
        BOOLEAN,
        DATE,
        TIMESTAMP;

        Object parse(String text) {
            return switch (this) {
                case TEXT -> text;
                case INTEGER -> Long.valueOf(text);
                case DECIMAL -> new BigDecimal(text);
                case BOOLEAN -> Boolean.valueOf(text);
                case DATE -> LocalDate.parse(text);
                case TIMESTAMP -> LocalDateTime.parse(text, MOMENT);
            };
        }
    }

    /** Reads a list such as {@code id:INTEGER,email:TEXT}. */
    static Layout parse(String columns) {
        List<String[]> pairs =
                Stream.of(columns.split(",")).map(column -> column.split(":")).toList();
        return new Layout(
                pairs.stream().map(pair -> pair[0]).toList(),
                pairs.stream().map(pair -> Type.valueOf(pair[1])).toList());
    }

    String header() {
        return String.join(",", names);
    }

    Function<Item, @Nullable Object> field(String name) {
        int index = names.indexOf(name);
        return item -> item.get(index);
    }

    FlatFileItemReader<Item> reader(String file) {
        DelimitedLineTokenizer tokenizer = new DelimitedLineTokenizer();
        FlatFileItemReader<Item> reader = new FlatFileItemReader<>(
                new FileSystemResource(file), (line, number) -> typed(tokenizer.tokenize(line)));
        reader.setEncoding("UTF-8");
        reader.setLinesToSkip(1);
        reader.setRecordSeparatorPolicy(new DefaultRecordSeparatorPolicy());
        return reader;
    }

    private Item typed(FieldSet fields) {
        @Nullable Object[] values = new Object[types.size()];
        for (int i = 0; i < values.length; i++) {
            String text = fields.readRawString(i);
            values[i] = text == null || text.isEmpty() ? null : types.get(i).parse(text);
        }
        return new Item(values);
    }

    /** A row that is only on its way to a file is quickest left as the driver's text. */
    Item text(ResultSet row) throws SQLException {
        @Nullable Object[] values = new Object[types.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = row.getString(i + 1);
        }
        return new Item(values);
    }
}
