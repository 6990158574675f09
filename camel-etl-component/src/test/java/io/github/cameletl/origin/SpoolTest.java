package io.github.cameletl.origin;

import static io.github.cameletl.origin.Reading.file;
import static io.github.cameletl.origin.Reading.format;
import static io.github.cameletl.origin.Reading.row;
import static io.github.cameletl.origin.Reading.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.cameletl.engine.Row;
import io.github.cameletl.engine.RowSource;
import io.github.cameletl.engine.Rows;
import io.github.cameletl.job.EtlException;
import io.github.cameletl.job.Format;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SpoolTest {

    @TempDir
    Path folder;

    @Test
    void everyKindOfValueKeepsItsTypeAndDigits() {
        List<Object> values = row(
                null,
                "",
                "é😀",
                "\uD83D",
                Long.MIN_VALUE,
                new BigDecimal("-1.500"),
                new BigDecimal("1E+40"),
                -0.0,
                Double.NaN,
                -1.1f,
                true,
                LocalDate.MIN,
                LocalTime.MAX,
                LocalDateTime.MIN,
                OffsetDateTime.parse("1960-03-04T05:06:07.123456789-03:30"),
                new UUID(-1, 2),
                new byte[] {0, -1},
                row(1L, null, Map.of("k", row("v"))));
        Rows rows = new ObjectRows("values", List.of(values).iterator(), format("header", "false"));
        try (Spool spool = new Spool("values", rows)) {
            assertThat(rows(spool).get(0).values()).isEqualTo(values.toArray());
        }
    }

    @Test
    void aLargeSpoolServesSeveralPassesWithoutItsSourceUntilItIsClosed() throws IOException {
        RowSource source = file(folder, "a;b\n" + ("1;" + "x".repeat(600) + "\n\nragged\n2;\n").repeat(3000));
        List<Row> expected = rows(source);
        RowSource spool = Spool.of(source);
        Files.delete(folder.resolve("in.csv"));
        try (Rows first = spool.open();
                Rows second = spool.open()) {
            assertThat(first.format(Format.DEFAULT).delimiter()).isEqualTo(";");
            for (Row row : expected) {
                for (Row copy : List.of(first.next(), second.next())) {
                    assertThat(row(copy.line(), copy.fault(), row(copy.values())))
                            .isEqualTo(row(row.line(), row.fault(), row(row.values())));
                }
            }
            assertThat(first.next()).isNull();
            assertThat(first.progress()).isEqualTo(1);
        }
        spool.close();
        assertThatThrownBy(() -> rows(spool)).isInstanceOf(EtlException.class);
    }
}
