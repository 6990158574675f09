package io.github.cameletl.cli;

import io.github.cameletl.state.ProjectMemory;
import java.util.Map;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** A command on a project's variables or xref lists. */
abstract class MemoryCommand extends Subcommand {
    @Option(names = "--in", paramLabel = Source.LABEL, description = Source.HELP)
    String where = ".";

    @Mixin
    ParameterOption parameters = new ParameterOption();

    MemoryCommand(Context context) {
        super(context);
    }

    abstract void execute(ProjectMemory memory);

    @Override
    final int execute() {
        try (Source source = new Source(where, parameters.values(), camel.get())) {
            execute(source.memory());
        }
        return written();
    }

    /** Reports a change, such as {@code deleted}. */
    final void changed(String verb, long count) {
        answer(Figures.count(count) + " " + verb + ".", object(verb, count));
    }

    /** Prints the value alone, for a shell to capture. */
    final void value(String value, Map<String, ?> object) {
        if (json) {
            terminal.json(object);
        } else {
            terminal.data(value + "\n");
        }
    }
}
