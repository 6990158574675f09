package io.github.cameletl.state;

import io.github.cameletl.engine.Reject;
import io.github.cameletl.job.EtlException;
import io.github.cameletl.value.Json;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The rejects of an all-or-nothing run. They wait in a file, since they must outlive that run's rollback. */
final class HeldRejects {

    private static final int PAGE = 1_000;

    private @Nullable FileChannel file;

    void add(List<Reject> rejects) {
        if (rejects.isEmpty()) {
            return;
        }
        StringBuilder lines = new StringBuilder();
        for (Reject r : rejects) {
            String content = Json.write(List.of(r.values()));
            lines.append(Json.write(List.of(r.row(), r.line(), r.outcome().name(), r.stage(), r.error(), content)))
                    .append('\n');
        }
        try {
            FileChannel channel = open();
            Channels.newOutputStream(channel.position(channel.size()))
                    .write(lines.toString().getBytes(StandardCharsets.UTF_8));
        } catch (IOException e) {
            throw new EtlException("rejects could not be kept in the temporary folder: " + e, e);
        }
    }

    void forEachPage(Consumer<List<Reject>> action) {
        if (file == null) {
            return;
        }
        try {
            // Not closed, since that would close the file.
            BufferedReader in = new BufferedReader(Channels.newReader(file.position(0), StandardCharsets.UTF_8));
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
            throw new EtlException("rejects could not be read back from the temporary folder: " + e, e);
        }
    }

    void clear() {
        FileChannel last = file;
        file = null;
        try (last) {
            // Closing deletes it.
        } catch (IOException e) {
            throw new EtlException("a temporary file of rejects could not be removed: " + e, e);
        }
    }

    /** The file holds users' rows, so not even a kill may leave it behind. */
    private FileChannel open() throws IOException {
        if (file == null) {
            file = FileChannel.open(
                    Files.createTempFile("etl-rejects", ".jsonl"),
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE,
                    StandardOpenOption.DELETE_ON_CLOSE);
        }
        return file;
    }
}
