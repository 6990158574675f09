package io.github.cameletl.script.source;

import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The function that a script's statements stand in. */
record Frame(String start, String end, boolean awaits) {

    private static final String OUTCOME =
            "let $outcome = () => {throw new Error('the script awaits something that never happens')};";

    /** A script that awaits gives a function, which tells the outcome once the pending promises have run. */
    static Frame around(Lexemes code, String last) {
        boolean awaits =
                IntStream.range(0, code.end()).anyMatch(i -> code.get(i).is("await"));
        String aliases = aliases(code);
        String start = "(function () {'use strict';";
        if (awaits) {
            return new Frame(
                    start + OUTCOME + "(async function () {" + aliases,
                    last
                            + "}).call({}).then(v => {$outcome = () => v}, e => {$outcome = () => {throw e}});return () => $outcome()})",
                    true);
        }
        return aliases.isEmpty()
                ? new Frame(start, last + "})", false)
                : new Frame(start + "return (function () {" + aliases, last + "}).call({})})", false);
    }

    /** Scripts written for .NET hosts read their own top-level variables as members of {@code this}. */
    private static String aliases(Lexemes code) {
        Set<String> declared = code.outermost(0, code.end()).stream()
                .filter(i -> Program.DECLARERS.contains(code.get(i - 1).code()))
                .map(i -> code.get(i).code())
                .collect(Collectors.toSet());
        return IntStream.range(0, code.end())
                .filter(i -> code.get(i).is("this") && code.get(i + 1).is("."))
                .mapToObj(i -> code.get(i + 2).text())
                .filter(declared::contains)
                .distinct()
                .map(name -> "Object.defineProperty(this, '" + name + "', {get: () => " + name + "});")
                .collect(Collectors.joining());
    }
}
