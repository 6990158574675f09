package io.github.cameletl.script.source;

import io.github.cameletl.script.source.Lexeme.Kind;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Turns tokens into lookups, and traces the expressions that make SQL.
 *
 * <p>A text with a token is an ordinary string, with the value in it. So an expression that reaches a SQL member,
 * directly or through variables, is made to compute a second text beside it, in which each token is a mark to be
 * bound. Whatever is not traced counts as unknown at run time, so a gap here refuses a statement and never lets one by.
 */
final class Rewriter {

    private static final Set<String> EQUALITY = Set.of("==", "===", "!=", "!==");
    private static final Set<String> TIGHTER_THAN_PLUS =
            Set.of("(", "[", "{", ".", "?.", "*", "/", "%", "**", "!", "~");
    private static final Set<String> LOOSE_WORDS = Set.of("in", "instanceof", "yield");

    /** Members that hand back much of the text that they get. */
    private static final Set<String> ECHOES =
            Set.of("ParseName", "RemoveIllegalXMLCharacters", "ConvertRTFToText", "ConvertHTMLToText");

    private final Lexemes code;
    private final Statements statements;
    private final Set<Integer> returns;

    /** The variables that are part of some SQL. */
    private final Set<String> variables = new HashSet<>();

    private Output out;

    Rewriter(Lexemes code, Set<Integer> returns) {
        this.code = code;
        this.statements = new Statements(code);
        this.returns = returns;
        this.out = new Output(code);
    }

    Output rewrite() {
        int known;
        do {
            // Tracing one variable can show that another feeds it.
            known = variables.size();
            out = new Output(code);
            write(0, code.end());
        } while (variables.size() > known);
        return out;
    }

    private void write(int from, int to) {
        int i = from;
        while (i < to) {
            if (returns.contains(i)) {
                out.at(i, "return ");
            }
            if (Program.SQL_ARGUMENTS.containsKey(memberCalled(i + 3))) {
                i = sqlCall(i);
            } else if (variables.contains(code.get(i).code())
                    && (code.get(i + 1).is("=") || code.get(i + 1).is("+="))) {
                i = assignment(i);
            } else {
                lexeme(i++);
            }
        }
    }

    private void lexeme(int i) {
        Lexeme lexeme = code.get(i);
        if (lexeme.kind() == Kind.TOKEN) {
            out.token(i, isUsedUp(i) ? "value" : "looseValue");
        } else if (lexeme.kind() == Kind.TEMPLATE) {
            out.template(i, "looseText");
        } else if (Output.isTextWithTokens(lexeme)) {
            boolean key = code.get(i + 1).is(":")
                    && (code.get(i - 1).is("{") || code.get(i - 1).is(","));
            out.at(i, key ? "[" : "");
            out.string(i, isUsedUp(i) ? "text" : "looseText");
            out.add(key ? "]" : "");
        } else {
            out.copy(i);
        }
    }

    /** Whether a value is only compared or handed to the helper, so that it cannot turn up in SQL later. */
    private boolean isUsedUp(int i) {
        String before = code.get(i - 1).code();
        String after = code.get(i + 1).code();
        if (EQUALITY.contains(after)
                || (EQUALITY.contains(before) && !Set.of(".", "?.", "[").contains(after))) {
            return true;
        }
        return isHandedOver(i);
    }

    /** Whether this is a whole argument of a switch or of the helper, or a whole item of an array that is one. */
    private boolean isHandedOver(int i) {
        int bracket = code.parent(i);
        if (!Set.of("(", "[", ",").contains(code.get(i - 1).code())
                || !Set.of(")", "]", ",").contains(code.get(code.after(i)).code())) {
            return false;
        }
        return code.get(bracket).is("[")
                ? isHandedOver(bracket)
                : code.get(bracket - 1).is("switch") || isOpaqueCall(bracket);
    }

    /** Whether this is a call of the helper whose answer does not repeat its arguments. */
    private boolean isOpaqueCall(int bracket) {
        return !memberCalled(bracket).isEmpty() && !ECHOES.contains(memberCalled(bracket));
    }

    /** The member of the helper whose arguments start at {@code bracket}, or the empty text. */
    private String memberCalled(int bracket) {
        boolean call = code.get(bracket - 3).is("Starfish")
                && code.get(bracket - 2).is(".")
                && code.get(bracket).is("(");
        return call ? code.get(bracket - 1).text() : "";
    }

    private int sqlCall(int i) {
        Set<Integer> sql = Program.SQL_ARGUMENTS.getOrDefault(memberCalled(i + 3), Set.of());
        IntStream.range(i, i + 4).forEach(out::copy);
        int close = code.closer(i + 3);
        int from = i + 4;
        for (int position = 0; from < close; position++) {
            int to = code.outermost(from, close).stream()
                    .filter(n -> code.get(n).is(","))
                    .findFirst()
                    .orElse(close);
            if (sql.contains(position) && to > from && !code.get(from).is("...")) {
                out.call(from, "sql");
                trace(from, to);
                out.add(")");
            } else {
                write(from, to);
            }
            if (to < close) {
                out.copy(to);
            }
            from = to + 1;
        }
        return close;
    }

    private int assignment(int i) {
        String name = code.get(i).text();
        boolean adds = code.get(i + 1).is("+=");
        int end = statements.assignedEnd(i + 2);
        out.copy(i);
        out.at(
                i + 1,
                "= $etl.keep('" + name + "', " + (adds ? "$etl.sum($etl.read('" + name + "', " + name + "), " : ""));
        trace(i + 2, end);
        // An assignment with nothing to assign stays a syntax error.
        out.add((end == i + 2 ? "=" : "") + (adds ? "))" : ")"));
        return end;
    }

    private void trace(int from, int to) {
        List<Integer> operators = code.outermost(from, to).stream()
                .filter(i -> i > from && isOperator(i))
                .toList();
        List<String> symbols = operators.stream().map(i -> code.get(i).text()).toList();
        int question = symbols.indexOf("?");
        if (question >= 0 && Collections.disjoint(symbols, Set.of("=>", ",", "=", "+="))) {
            traceChoice(from, operators.get(question), to);
        } else if (operators.isEmpty()) {
            traceOperand(from, to);
        } else if (symbols.stream().allMatch("+"::equals)) {
            out.call(from, "sum");
            int start = from;
            for (int plus : operators) {
                traceOperand(start, plus);
                out.at(plus, ",");
                start = plus + 1;
            }
            traceOperand(start, to);
            out.add(start == to ? "+)" : ")");
        } else {
            write(from, to);
        }
    }

    /** Whether this is a binary operator that binds no tighter than a plus. */
    private boolean isOperator(int i) {
        Lexeme lexeme = code.get(i);
        return lexeme.kind() == Kind.SYMBOL
                ? code.get(i - 1).endsOperand() && !TIGHTER_THAN_PLUS.contains(lexeme.text()) && !lexeme.endsOperand()
                : LOOSE_WORDS.contains(lexeme.code());
    }

    private void traceChoice(int from, int question, int to) {
        int colon = Math.min(statements.assignedEnd(question + 1), to);
        write(from, question + 1);
        trace(question + 1, colon);
        if (colon < to) {
            out.copy(colon);
            trace(colon + 1, to);
        }
    }

    private void traceOperand(int from, int to) {
        Lexeme first = code.get(from);
        if (from >= to || code.after(from) != to) {
            traceLookup(from, to);
        } else if (first.kind() == Kind.STRING) {
            out.string(from, "literal");
        } else if (first.kind() == Kind.TOKEN) {
            out.token(from, "token");
        } else if (first.kind() == Kind.WORD) {
            variables.add(first.text());
            out.call(from, "read");
            out.add("'" + first.text() + "', " + first.text() + ")");
        } else if (first.is("(") || first.kind() == Kind.TEMPLATE) {
            traceInside(from);
        } else {
            write(from, to);
        }
    }

    private void traceInside(int opener) {
        boolean template = code.get(opener).kind() == Kind.TEMPLATE;
        out.at(opener, template ? " $etl.template" : "");
        for (int i = opener; ; i = code.closer(i)) {
            out.template(i, "literal");
            if (!code.get(i).opens()) {
                return;
            }
            trace(i + 1, code.closer(i));
        }
    }

    /** A field of {@code vals} or the answer of the helper has not passed through any text with a token. */
    private void traceLookup(int from, int to) {
        int member = code.get(from + 1).is(".") ? from + 3 : code.get(from + 1).is("[") ? code.after(from + 1) : -1;
        boolean plain = (code.get(from).is("vals") || code.get(from).is("Starfish"))
                && to == (isOpaqueCall(member) ? code.after(member) : member);
        if (plain) {
            out.call(from, "plain");
        }
        write(from, to);
        out.add(plain ? ")" : "");
    }
}
