package io.github.cameletl.cli;

import io.github.cameletl.engine.RowFault;
import io.github.cameletl.job.EtlException;
import io.github.cameletl.job.InvalidJobException;
import java.util.concurrent.Callable;
import org.slf4j.LoggerFactory;
import picocli.CommandLine.Option;

/** What all commands share: each failure becomes one message and an exit code. */
abstract class Subcommand implements Callable<Integer> {
    final Terminal terminal;
    final Camel camel;

    @Option(names = "--json", description = "Print one JSON object and nothing else.")
    boolean json;

    Subcommand(Context context) {
        terminal = context.terminal();
        camel = context.camel();
    }

    /** Returns the exit code. */
    abstract int execute();

    @Override
    public final Integer call() {
        try {
            return execute();
        } catch (InvalidJobException e) {
            return fail(ExitCode.USAGE, String.valueOf(e.getMessage()));
        } catch (EtlException | RowFault e) {
            return fail(ExitCode.FAILED, String.valueOf(e.getMessage()));
        } catch (OutOfMemoryError e) {
            return fail(ExitCode.FAILED, "Out of memory. Lower \"commitCount\", or raise -Xmx in ETL_JAVA_OPTS.");
        } catch (RuntimeException | LinkageError e) {
            LoggerFactory.getLogger(getClass()).error("An unexpected failure", e);
            return fail(ExitCode.FAILED, e.toString());
        } finally {
            camel.stop();
            terminal.out().flush();
        }
    }

    private int fail(int code, String message) {
        terminal.fail(message, json);
        return code;
    }

    record Context(Terminal terminal, Camel camel) {}
}
