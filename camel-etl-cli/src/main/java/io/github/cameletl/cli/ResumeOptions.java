package io.github.cameletl.cli;

import io.github.cameletl.engine.RunOptions;
import picocli.CommandLine.Option;

/** What to do about an earlier run that did not finish. */
final class ResumeOptions {
    @Option(names = "--restart", description = "Start at the first row, whatever an unfinished run committed.")
    boolean restart;

    @Option(names = "--resume", description = "Go on with a run that hit its stop limit.")
    boolean resume;

    RunOptions applyTo(RunOptions options) {
        RunOptions restarted = restart ? options.with(RunOptions.Flag.RESTART) : options;
        return resume ? restarted.with(RunOptions.Flag.RESUME) : restarted;
    }
}
