package io.github.cameletl.script.source;

import io.github.cameletl.job.Script;
import io.github.cameletl.script.source.Lexeme.Kind;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A script as it is compiled.
 *
 * @param tokens each token in it, with the line of its file where it first stands
 * @param texts what stands between the quotes of each of its texts
 * @param awaits whether its function returns a second one, which gives the result
 */
public record Program(String code, Map<String, Integer> tokens, Set<String> texts, boolean awaits) {

    /** The members of the helper that take SQL, with the positions of those arguments. */
    public static final Map<String, Set<Integer>> SQL_ARGUMENTS = Map.of(
            "ExecScalar", Set.of(0),
            "ExecScalarCache", Set.of(0),
            "ExecSQL", Set.of(0),
            "SmartLookup", Set.of(0, 1, 2, 4),
            "SmartQuery", Set.of(0, 1, 2),
            "SmartQueryDT", Set.of(0, 1, 2));

    private static final Pattern ENTRY = Pattern.compile("[sS]cripted(?:Field|Variable|Procedure)");
    static final Set<String> DECLARERS = Set.of("function", "const", "let", "var");

    /**
     * An expression for the function that runs a script and returns its result.
     *
     * @throws InvalidJobException for some mistakes; the parser finds the rest
     */
    public static Program function(Script.JavaScript script) {
        Lexemes code = new Lexemes(script);
        String entry = entry(code);
        Set<Integer> returns = entry != null ? Set.of() : isObject(code) ? Set.of(0) : lastExpressions(code);
        // On the last line of the script, so that a mistake at its end is reported there.
        return of(script, code, returns, Frame.around(code, entry != null ? ";return " + entry + "()" : ""));
    }

    /** A shared script, whose declarations are global. */
    public static Program library(Script.JavaScript script) {
        return of(script, new Lexemes(script), Set.of(), new Frame("'use strict';", "", false));
    }

    /** Whether it calls the runtime that looks up and traces tokens. */
    public boolean needsTokenRuntime() {
        return code.contains("$etl.");
    }

    private static Program of(Script.JavaScript script, Lexemes code, Set<Integer> returns, Frame frame) {
        Output out = new Rewriter(code, returns).rewrite();
        Map<String, Integer> tokens = new LinkedHashMap<>(out.tokens());
        tokens.replaceAll((token, line) -> script.line() + line);
        Set<String> texts = IntStream.range(0, code.end())
                .mapToObj(code::get)
                .filter(lexeme -> lexeme.kind() == Kind.STRING)
                .map(lexeme -> lexeme.text().substring(1, lexeme.text().length() - 1))
                .collect(Collectors.toSet());
        return new Program(
                "\n".repeat(Math.max(0, script.line() - 1)) + frame.start() + out + frame.end(),
                tokens,
                texts,
                frame.awaits());
    }

    /** The entry function that the script defines and does not call itself. */
    private static @Nullable String entry(Lexemes code) {
        List<Integer> mentions = code.outermost(0, code.end()).stream()
                .filter(i -> ENTRY.matcher(code.get(i).code()).matches())
                .toList();
        if (mentions.isEmpty()
                || !mentions.stream()
                        .allMatch(i -> DECLARERS.contains(code.get(i - 1).code()))) {
            return null;
        } else if (mentions.size() > 1) {
            throw code.error(code.get(mentions.get(1)).line(), "a script can have only one entry function");
        }
        return code.get(mentions.get(0)).text();
    }

    /** JavaScript itself would read <code>{a: 1}</code> as a block with a label. */
    private static boolean isObject(Lexemes code) {
        boolean whole = code.get(0).is("{") && code.after(0) == code.end();
        return whole
                && (code.end() == 2
                        || code.get(1).is("...")
                        || code.get(code.after(1)).is(":"));
    }

    private static Set<Integer> lastExpressions(Lexemes code) {
        Statements statements = new Statements(code);
        List<Integer> starts = statements.starts(0, code.end());
        if (!starts.isEmpty() && starts.stream().allMatch(statements::isDeclaration)) {
            throw code.error(
                    code.get(0).line(),
                    "the script declares a function and never calls it; name it scriptedField, scriptedVariable or"
                            + " scriptedProcedure");
        }
        return statements.lastExpressions(0, code.end());
    }
}
