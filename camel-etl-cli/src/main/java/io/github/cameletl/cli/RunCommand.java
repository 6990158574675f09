package io.github.cameletl.cli;

import io.github.cameletl.engine.RunOptions;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "run", description = "Run a job, or go on with its unfinished run.")
final class RunCommand extends JobCommand {
    @Mixin
    ResumeOptions unfinished = new ResumeOptions();

    @Option(names = "--end-row", paramLabel = "N", description = "The last origin row.")
    long endRow = Long.MAX_VALUE;

    @Option(names = "--no-chain", description = "Run no job after this one.")
    boolean noChain;

    RunCommand(Context context) {
        super(context);
    }

    @Override
    RunOptions complete(RunOptions common) {
        return unfinished.applyTo(with(common.withRows(beginRow, endRow), noChain, RunOptions.Flag.NO_CHAIN));
    }
}
