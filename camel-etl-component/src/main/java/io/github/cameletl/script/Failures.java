package io.github.cameletl.script;

import io.github.cameletl.engine.RowFault;
import io.github.cameletl.job.EtlException;
import io.github.cameletl.job.InvalidJobException;
import io.github.cameletl.job.Script;
import io.github.cameletl.script.dotnet.Libraries;
import io.github.cameletl.value.BadValue;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.graalvm.polyglot.PolyglotException;
import org.graalvm.polyglot.SourceSection;

/** Puts what went wrong in JavaScript into words: the file, the line, the error and, for the usual ones, a remedy. */
final class Failures {

    private static final int MAX_LENGTH = 2000;
    private static final String KEEP = " To keep a value from row to row, use Starfish.SaveSetting.";
    private static final Pattern UNDEFINED = Pattern.compile("ReferenceError: (\\S+) is not defined");
    private static final Pattern GLOBAL = Pattern.compile(
            "(?s)TypeError: Cannot (?:add new|assign to read only) property .(.+?). (?:to|of) .{0,30}global.*");

    private Failures() {}

    static String place(Script.JavaScript script) {
        return script.origin() + ":" + script.line();
    }

    static InvalidJobException syntax(Script.JavaScript script, PolyglotException e) {
        SourceSection where = e.getSourceLocation();
        String first = String.valueOf(e.getMessage()).lines().findFirst().orElse("");
        String problem = first.replaceFirst(Pattern.quote(script.origin()) + ":\\d+:\\d+ ", "");
        return new InvalidJobException((where == null ? place(script) : place(where)) + ": " + problem);
    }

    /** A {@link RowFault}, unless the failure is the run's. */
    static RuntimeException of(Script.JavaScript script, PolyglotException e) {
        Throwable cause = e.isHostException() ? e.asHostException() : null;
        if (cause instanceof StackOverflowError
                || (e.isResourceExhausted() && String.valueOf(e.getMessage()).contains("Stack overflow"))) {
            return new RowFault(null, place(script, e) + ": RangeError: Maximum call stack size exceeded");
        } else if (cause instanceof OutOfMemoryError || e.isResourceExhausted()) {
            return new EtlException(place(script) + ": " + Watchdog.OUT_OF_MEMORY, e);
        } else if (cause instanceof RowFault || cause instanceof BadValue) {
            return new RowFault(null, place(script, e) + ": " + cause.getMessage());
        } else if (cause instanceof RuntimeException failure) {
            return failure;
        } else if (cause instanceof Error error) {
            throw error;
        } else if (Libraries.isOutage(e)) {
            return new EtlException(place(script, e) + ": " + explain(String.valueOf(e.getMessage())));
        } else if (e.isInternalError() || e.isInterrupted() || e.isCancelled()) {
            return new EtlException(place(script, e) + ": the script could not be run: " + e.getMessage(), e);
        }
        return new RowFault(null, place(script, e) + ": " + explain(String.valueOf(e.getMessage())));
    }

    /** The innermost line of the user's own, and the script that led there if that line is in another file. */
    static String place(Script.JavaScript script, PolyglotException e) {
        String inner = null;
        for (PolyglotException.StackFrame frame : e.getPolyglotStackTrace()) {
            SourceSection where = frame.isGuestFrame() ? frame.getSourceLocation() : null;
            if (where == null
                    || where.getSource().getName().startsWith("<")
                    || where.getSource().isInternal()) {
                continue;
            } else if (where.getSource().getName().equals(script.origin())) {
                return inner == null ? place(where) : inner + ", called from " + place(where);
            }
            inner = inner == null ? place(where) : inner;
        }
        return inner == null ? place(script) : inner + ", called from " + place(script);
    }

    private static String place(SourceSection where) {
        return where.getSource().getName() + ":" + where.getStartLine();
    }

    private static String explain(String message) {
        Matcher global = GLOBAL.matcher(message);
        Matcher undefined = UNDEFINED.matcher(message);
        if (global.matches()) {
            return "the global \"" + global.group(1) + "\" cannot be assigned." + KEEP;
        } else if (undefined.matches()) {
            String name = undefined.group(1);
            return message
                    + (Member.ALL.containsKey(name)
                            ? ". Write Starfish." + name + "."
                            : ". Declare it with let." + KEEP);
        } else if (message.startsWith("TypeError") && message.contains("BigInt")) {
            return message + ". An integer beyond 2^53 is a BigInt, which mixes only with others: write x + 1n.";
        }
        String shown = message.startsWith("Error: ") ? message.substring("Error: ".length()) : message;
        return shown.length() > MAX_LENGTH ? shown.substring(0, MAX_LENGTH) + "..." : shown;
    }
}
