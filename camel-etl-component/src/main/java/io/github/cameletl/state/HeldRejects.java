package io.github.cameletl.state;

import io.github.cameletl.engine.Reject;
import io.github.cameletl.job.EtlException;
import io.github.cameletl.value.Json;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The rejects of an all-or-nothing run. They wait in a file, since they must outlive that run's rollback. */
final class HeldRejects {

    private static final int PAGE = 1_000;

    private @Nullable Path file;

    void add(List<Reject> rejects) {
        if (rejects.isEmpty()) {
            return;
        }
        try {
            file = file == null ? Files.createTempFile("etl-rejects", ".jsonl") : file;
            try (Writer out = Files.newBufferedWriter(file, StandardOpenOption.APPEND)) {
                for (Reject r : rejects) {
                    String content = Json.write(List.of(r.values()));
                    out.write(
                            Json.write(List.of(r.row(), r.line(), r.outcome().name(), r.stage(), r.error(), content)));
                    out.write('\n');
                }
            }
        } catch (IOException e) {
            throw new EtlException("rejects could not be kept in the temporary folder: " + e, e);
        }
    }

    void forEachPage(Consumer<List<Reject>> action) {
        if (file == null) {
            return;
        }
        try (BufferedReader in = Files.newBufferedReader(file)) {
            List<Reject> page = new ArrayList<>();
            for (String line = in.readLine(); line != null; line = in.readLine()) {
                page.add(RejectTable.reject(Stored.list(Json.read(line))));
                if (page.size() == PAGE) {
                    action.accept(page);
                    page.clear();
                }
            }
            action.accept(page);
        } catch (IOException e) {
            throw new EtlException("rejects could not be read back from " + file + ": " + e, e);
        }
    }

    void clear() {
        if (file != null && file.toFile().delete()) {
            file = null;
        }
    }
}
