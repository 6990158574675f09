package io.github.cameletl.cli;

import io.github.cameletl.engine.Checkpoint;
import io.github.cameletl.engine.Reject;
import io.github.cameletl.format.RejectFile;
import io.github.cameletl.job.Format;
import io.github.cameletl.job.InvalidJobException;
import io.github.cameletl.state.History;
import io.github.cameletl.value.Json;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "rejects", description = "Show the rows that a run did not load, or write them as a reject file.")
final class RejectsCommand extends Subcommand {
    @Parameters(index = "0", paramLabel = "RUN", description = "The run's id, or the start of it.")
    String id = "";

    @Parameters(index = "1", arity = "0..1", paramLabel = Source.LABEL, description = Source.HELP)
    String where = ".";

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Write a reject file, for replay.")
    @Nullable
    Path output;

    @Mixin
    ParameterOption parameters = new ParameterOption();

    RejectsCommand(Context context) {
        super(context);
    }

    @Override
    int execute() {
        try (Source source = new Source(where, parameters.values(), camel.get())) {
            Map.Entry<Checkpoint, History> found = find(source);
            Checkpoint run = found.getKey();
            Iterator<Reject> rejects = found.getValue().rejects(run.runId());
            if (output != null) {
                write(output, run, rejects, source);
            } else if (json) {
                Map<String, ?> head = object("runId", run.runId(), "job", run.job(), "fields", run.fields());
                terminal.json(head, "rejects", rejects, RejectsCommand::toMap);
            } else if (rejects.hasNext()) {
                terminal.each(rejects, reject -> print(reject, run.fields()));
            } else {
                terminal.line("Run " + run.runId() + " has no rejects.");
            }
        }
        return written();
    }

    private Map.Entry<Checkpoint, History> find(Source source) {
        List<Map.Entry<Checkpoint, History>> found = new ArrayList<>();
        for (History history : source.histories()) {
            history.find(id, 2).forEach(entry -> found.add(Map.entry(entry.run(), history)));
        }
        if (found.size() != 1) {
            throw new InvalidJobException(
                    found.isEmpty()
                            ? "No run's id starts that way. \"etl runs\" lists them."
                            : "The ids of several runs start with \"" + id + "\". Give more of it.");
        }
        return found.get(0);
    }

    private void write(Path file, Checkpoint run, Iterator<Reject> rejects, Source source) {
        Format declared = source.members().stream()
                .filter(member -> member.job().name().equals(run.job()))
                .findFirst()
                .map(member -> member.inspection().format())
                .orElse(Format.DEFAULT);
        RejectFile.write(file, run.fields(), rejects, run.format(declared));
        long rows = run.counts().rejected() + run.counts().discarded();
        answer(
                "Wrote " + Figures.count(rows) + " rows to " + file + ".",
                object("runId", run.runId(), "file", file.toString(), "rows", rows));
    }

    private void print(Reject reject, List<String> fields) {
        terminal.line("Row " + reject.row() + ", " + outcome(reject)
                + (reject.stage().isEmpty() ? "" : " at stage \"" + reject.stage() + "\"") + ": " + reject.error());
        StringJoiner values = new StringJoiner(", ", "  ", "");
        for (int i = 0; i < reject.values().size(); i++) {
            values.add((i < fields.size() ? fields.get(i) + "=" : "")
                    + Json.write(reject.values().get(i)));
        }
        terminal.line(values.toString());
    }

    private static Object toMap(Reject reject) {
        return object(
                "row",
                reject.row(),
                "line",
                reject.line(),
                "outcome",
                outcome(reject),
                "stage",
                reject.stage(),
                "error",
                reject.error(),
                "values",
                reject.values());
    }

    private static String outcome(Reject reject) {
        return reject.outcome().name().toLowerCase(Locale.ROOT);
    }
}
