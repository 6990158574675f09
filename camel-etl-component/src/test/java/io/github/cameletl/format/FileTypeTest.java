package io.github.cameletl.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.cameletl.job.Format;
import io.github.cameletl.origin.MessageOrigin;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.apache.camel.Exchange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FileTypeTest extends InFolder {

    private static final List<Object> TABLE = List.of(row("a", "b"), row("1", "x"));

    private byte[] written(String name) throws IOException {
        return Files.readAllBytes(write(name, "", row("a", "b"), row("1", "x")));
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "json", "jsonl", "xml", "xlsx", "json.gz", "csv.zip"})
    void aBodyWithNoNameIsKnownByItsFirstBytes(String extension) throws IOException {
        Exchange exchange = new org.apache.camel.support.DefaultExchange(CONTEXT);
        exchange.getMessage().setBody(written("out." + extension));
        try (MessageOrigin origin = MessageOrigin.of(exchange, Format.DEFAULT)) {
            assertThat(table(origin.open())).isEqualTo(TABLE);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"[a],[b]", "<A>,<B>", "{a},{b}", "[a b];[c]", "PK,b"})
    void aHeaderWithBracketsIsStillCsv(String header) {
        assertThat(table(save("in", header + "\n1" + (header.contains(";") ? ";" : ",") + "x\n"), ""))
                .contains(row("1", "x"));
    }

    @ParameterizedTest
    @CsvSource({
        "xlsx, csv, a workbook",
        "csv, xlsx, plain text",
        "json, csv, JSON",
        "xml, json, XML",
        "csv.gz, csv, gzip",
        "csv, gz, plain text",
        "csv, zip, plain text",
        "csv, json, 'line 1, column'",
        "csv, xml, 'line 1, column'",
        "zip, xlsx, no workbook"
    })
    void aFileThatIsNotWhatItsNameSaysIsRefused(String is, String named, String words) throws IOException {
        assertRefused(save("in." + named, written("out." + is)), "", "in." + named, words);
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv.gz", "csv.zip", "xlsx"})
    void aCutFileFailsBeforeItsFirstRow(String extension) throws IOException {
        byte[] whole = written("out." + extension);
        Path cut = save("in." + extension, Arrays.copyOf(whole, whole.length - 5));
        assertThatThrownBy(() -> open(cut, "")).hasMessageContainingAll("cut short", String.valueOf(whole.length - 5));
    }

    @Test
    void aZipWithSeveralFilesNeedsAnEntry() {
        assertThat(table(save("in.zip", zip("d/in.tsv", "a\tb\n1\tx", "__MACOSX/d/._in.tsv", "?")), ""))
                .isEqualTo(TABLE);
        Path two = save("in.zip", zip("read me.txt", "hello", "d/in.csv", "a,b\n1,x"));
        assertRefused(two, "", "Set \"entry\" to one of [read me.txt, d/in.csv]");
        assertThat(table(two, "entry: in.csv")).isEqualTo(TABLE);
    }

    @Test
    void aZipIsHeldToItsChecksumAndToALimit() {
        byte[] zip = zip("in.csv", "a,b\n1,x");
        int entry = new String(zip, StandardCharsets.ISO_8859_1).indexOf("PK\1\2");
        zip[entry + 16]++;
        assertRefused(save("in.zip", zip), "", "checksum");
        zip[entry + 27] = 0x7F;
        assertRefused(save("in.zip", zip), "", "expands to over 1 GB");
    }
}
