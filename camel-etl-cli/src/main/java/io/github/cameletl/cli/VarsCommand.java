package io.github.cameletl.cli;

import io.github.cameletl.job.EtlException;
import io.github.cameletl.state.ProjectMemory;
import io.github.cameletl.state.ProjectMemory.Variable;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "vars", description = "Read and change the project's variables.")
final class VarsCommand {
    private static final List<String> COLUMNS = List.of("name", "value");

    private VarsCommand() {}

    static CommandLine create(Subcommand.Context context) {
        return new CommandLine(new VarsCommand())
                .addSubcommand(new ListAll(context))
                .addSubcommand(new Get(context))
                .addSubcommand(new Put(context))
                .addSubcommand(new Delete(context))
                .addSubcommand(new Clear(context))
                .addSubcommand(new Import(context))
                .addSubcommand(new Export(context));
    }

    private static Map<String, ?> toMap(Variable variable) {
        return Subcommand.object("name", variable.name(), "value", variable.value());
    }

    @Command(name = "list", description = "Show every variable.")
    static final class ListAll extends MemoryCommand {
        ListAll(Context context) {
            super(context);
        }

        @Override
        void execute(ProjectMemory memory) {
            if (json) {
                terminal.json(Map.of(), "variables", memory.variables(), VarsCommand::toMap);
            } else {
                terminal.each(memory.variables(), variable -> terminal.line(variable.name() + "=" + variable.value()));
            }
        }
    }

    @Command(name = "get", description = "Print one value.")
    static final class Get extends MemoryCommand {
        @Parameters(paramLabel = "NAME")
        String name = "";

        Get(Context context) {
            super(context);
        }

        @Override
        void execute(ProjectMemory memory) {
            String value =
                    memory.variable(name).orElseThrow(() -> new EtlException("There is no variable \"" + name + "\"."));
            value(value, toMap(new Variable(name, value)));
        }
    }

    @Command(name = "set", description = "Add or change a variable.")
    static final class Put extends MemoryCommand {
        @Parameters(index = "0", paramLabel = "NAME")
        String name = "";

        @Parameters(index = "1", paramLabel = "VALUE")
        String value = "";

        Put(Context context) {
            super(context);
        }

        @Override
        void execute(ProjectMemory memory) {
            changed(
                    "set",
                    memory.setVariables(List.of(new Variable(name, value)).iterator()));
        }
    }

    @Command(name = "delete", description = "Delete a variable.")
    static final class Delete extends MemoryCommand {
        @Parameters(paramLabel = "NAME")
        String name = "";

        Delete(Context context) {
            super(context);
        }

        @Override
        void execute(ProjectMemory memory) {
            changed("deleted", memory.deleteVariable(name));
        }
    }

    @Command(name = "clear", description = "Delete every variable.")
    static final class Clear extends MemoryCommand {
        Clear(Context context) {
            super(context);
        }

        @Override
        void execute(ProjectMemory memory) {
            changed("deleted", memory.clearVariables());
        }
    }

    @Command(name = "import", description = "Set variables from CSV, all or nothing.")
    static final class Import extends MemoryCommand {
        @Parameters(paramLabel = "FILE", description = "With the header name,value; - for standard input.")
        Path file = Path.of("");

        Import(Context context) {
            super(context);
        }

        @Override
        void execute(ProjectMemory memory) {
            try (CsvImport<Variable> rows = new CsvImport<>(this, file, COLUMNS, Import::parse)) {
                changed("imported", memory.setVariables(rows));
            }
        }

        private static Variable parse(List<@Nullable String> row) {
            return new Variable(CsvImport.required("name", row.get(0)), CsvImport.required("value", row.get(1)));
        }
    }

    @Command(name = "export", description = "Write every variable as CSV.")
    static final class Export extends MemoryCommand {
        @Mixin
        CsvExport csv = new CsvExport();

        Export(Context context) {
            super(context);
        }

        @Override
        void execute(ProjectMemory memory) {
            csv.write(this, COLUMNS, memory.variables(), variable ->
                    new @Nullable Object[] {variable.name(), variable.value()});
        }
    }
}
