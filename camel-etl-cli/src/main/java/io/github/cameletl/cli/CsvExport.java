package io.github.cameletl.cli;

import io.github.cameletl.format.FileLayout;
import io.github.cameletl.job.EtlException;
import io.github.cameletl.job.Format;
import io.github.cameletl.job.InvalidJobException;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Iterator;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Writes CSV that an import reads back unchanged. A file appears whole or not at all. */
final class CsvExport {
    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Default: standard output.")
    @Nullable
    Path output;

    @Option(
            names = "--escape-formulas",
            description = "For a spreadsheet: put ' before text that would run as a formula.")
    boolean escapeFormulas;

    <T> void write(
            MemoryCommand command, List<String> columns, Iterator<T> items, Function<T, @Nullable Object[]> values) {
        Format format =
                new Format("csv", null, ",", null, true, null, null, List.of(), null, null, null, null, escapeFormulas);
        FileLayout layout = FileLayout.of(Path.of(""), format, columns);
        Function<T, byte[]> record = item -> layout.record(values.apply(item));
        if (output != null) {
            command.changed("exported", toFile(output, layout.head(), items, record));
        } else if (command.json) {
            throw new InvalidJobException("With --json, an export needs --output.");
        } else {
            Terminal terminal = command.terminal;
            terminal.data(new String(layout.head(), StandardCharsets.UTF_8));
            terminal.each(items, item -> terminal.data(new String(record.apply(item), StandardCharsets.UTF_8)));
        }
    }

    private static <T> long toFile(Path file, byte[] head, Iterator<T> items, Function<T, byte[]> record) {
        Path part = file.toAbsolutePath().resolveSibling("." + UUID.randomUUID() + ".part");
        long count = 0;
        try {
            try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(part))) {
                out.write(head);
                for (; items.hasNext(); count++) {
                    out.write(record.apply(items.next()));
                }
            }
            Files.move(part, file, StandardCopyOption.ATOMIC_MOVE);
            return count;
        } catch (IOException e) {
            throw new EtlException(file + " cannot be written (" + e + "). Check --output.", e);
        } finally {
            part.toFile().delete();
        }
    }
}
