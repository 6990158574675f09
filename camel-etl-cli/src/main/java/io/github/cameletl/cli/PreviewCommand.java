package io.github.cameletl.cli;

import io.github.cameletl.engine.RunOptions;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "preview", description = "Show what each stage would do with the first rows, and keep nothing.")
final class PreviewCommand extends JobCommand {
    @Option(names = "--rows", paramLabel = "N", description = "How many rows (default: 20).")
    int rows = 20;

    PreviewCommand(Context context) {
        super(context);
    }

    @Override
    RunOptions complete(RunOptions common) {
        return common.withRows(beginRow, beginRow + atLeastOne("--rows", rows) - 1)
                .with(RunOptions.Flag.PREVIEW);
    }
}
