package io.github.cameletl.cli;

import io.github.cameletl.jdbc.dialect.Dialect;
import io.github.cameletl.job.InvalidJobException;
import io.github.cameletl.state.StateSchema;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "schema", description = "Print the SQL that makes the etl_* tables, for a DBA to run.")
final class SchemaCommand extends Subcommand {
    private static final String DIALECTS = "postgresql, sqlite, mariadb, mysql, h2 or standard";

    @Parameters(arity = "0..1", paramLabel = Source.LABEL, description = Source.HELP)
    String where = ".";

    @Option(names = "--dialect", paramLabel = "NAME", description = DIALECTS + "; no job is needed then.")
    @Nullable
    String dialect;

    @Mixin
    ParameterOption parameters = new ParameterOption();

    SchemaCommand(Context context) {
        super(context);
    }

    @Override
    int execute() {
        Map<String, List<String>> scripts = dialect == null ? ofJobs() : ofDialect(dialect);
        if (json) {
            terminal.json(object("statements", scripts));
        } else {
            scripts.forEach((database, statements) -> {
                terminal.line("-- " + database);
                statements.forEach(statement -> terminal.line(statement + ";"));
            });
        }
        return written();
    }

    private Map<String, List<String>> ofJobs() {
        Map<String, List<String>> scripts = new LinkedHashMap<>();
        try (Source source = new Source(where, parameters.values(), camel.get())) {
            source.members().forEach(member -> scripts.putAll(member.state().schema()));
        }
        return scripts;
    }

    private static Map<String, List<String>> ofDialect(String name) {
        Dialect known = Dialect.named(name.toLowerCase(Locale.ROOT));
        if (known == null) {
            throw new InvalidJobException("--dialect must be " + DIALECTS + ".");
        }
        return Map.of(name, StateSchema.script(known));
    }
}
