package io.github.cameletl.cli;

import io.github.cameletl.engine.Checkpoint;
import io.github.cameletl.state.History;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "runs", description = "List the latest runs.")
final class RunsCommand extends Subcommand {
    private static final int SHORT_ID = 8;

    @Parameters(arity = "0..1", paramLabel = Source.LABEL, description = Source.HELP)
    String where = ".";

    @Option(names = "--limit", paramLabel = "N", description = "How many runs (default: 20).")
    int limit = 20;

    @Mixin
    ParameterOption parameters = new ParameterOption();

    RunsCommand(Context context) {
        super(context);
    }

    @Override
    int execute() {
        atLeastOne("--limit", limit);
        List<History.Entry> runs;
        try (Source source = new Source(where, parameters.values(), camel.get())) {
            runs = source.histories().stream()
                    .flatMap(history -> history.latest(source.job(), limit).stream())
                    .sorted(Comparator.comparing(
                                    (History.Entry entry) -> entry.run().started())
                            .reversed())
                    .limit(limit)
                    .toList();
        }
        if (json) {
            terminal.json(object("runs", runs.stream().map(History.Entry::toMap).toList()));
        } else if (runs.isEmpty()) {
            terminal.line("There are no runs.");
        } else {
            print(runs);
        }
        return written();
    }

    private void print(List<History.Entry> runs) {
        Table table = new Table("Run", "Job", "Started", "Status", "Read", "Written", "Rejected");
        for (History.Entry entry : runs) {
            Checkpoint run = entry.run();
            table.add(
                    run.runId().substring(0, Math.min(SHORT_ID, run.runId().length())),
                    run.job(),
                    run.started().truncatedTo(ChronoUnit.SECONDS),
                    entry.status(),
                    run.counts().read(),
                    run.counts().written(),
                    run.counts().rejected());
        }
        table.print(terminal);
    }
}
