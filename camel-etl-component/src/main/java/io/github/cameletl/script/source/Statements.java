package io.github.cameletl.script.source;

import io.github.cameletl.script.source.Lexeme.Kind;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Finds where statements end, with or without semicolons. On bad syntax it still moves on, and the parser objects. */
final class Statements {

    private static final Set<String> WITHOUT_VALUE = Set.of(
            "var", "let", "const", "return", "throw", "break", "continue", "for", "while", "do", "debugger", ";");
    private static final Set<String> LEADING_SYMBOLS = Set.of("++", "--", "!", "~");

    private final Lexemes code;

    Statements(Lexemes code) {
        this.code = code;
    }

    /** Where each statement of a range starts. A case label counts as one, and an empty statement does not. */
    List<Integer> starts(int from, int to) {
        List<Integer> starts = new ArrayList<>();
        for (int i = from; i < to; i = Math.max(i + 1, end(i))) {
            if (!code.get(i).is(";")) {
                starts.add(i);
            }
        }
        return starts;
    }

    /** The expressions that can be the last thing that a range of statements does. */
    Set<Integer> lastExpressions(int from, int to) {
        Set<Integer> found = new HashSet<>();
        addLastOf(from, to, found);
        return found;
    }

    boolean isDeclaration(int i) {
        Lexeme first = code.get(i);
        return first.is("function")
                || first.is("class")
                || (first.is("async") && code.get(i + 1).is("function"));
    }

    /** Where the operand of an assignment that starts at {@code from} ends. */
    int assignedEnd(int from) {
        int questions = 0;
        int i = from;
        for (; !endsExpression(from, i) && !code.get(i).is(","); i = code.after(i)) {
            questions += code.get(i).is("?") ? 1 : code.get(i).is(":") ? -1 : 0;
            if (questions < 0) {
                break;
            }
        }
        return i;
    }

    private void addLastOf(int from, int to, Set<Integer> found) {
        starts(from, to).stream()
                .filter(start -> !isDeclaration(start))
                .reduce((earlier, later) -> later)
                .ifPresent(last -> addLast(last, found));
    }

    private void addLast(int i, Set<Integer> found) {
        switch (code.get(i).code()) {
            case "{" -> addLastOf(i + 1, code.closer(i), found);
            case "if" -> {
                int then = code.after(i + 1);
                addLast(then, found);
                if (code.get(end(then)).is("else")) {
                    addLast(end(then) + 1, found);
                }
            }
            case "try" ->
                code.outermost(i, end(i)).stream()
                        .filter(block ->
                                code.get(block).is("{") && !code.get(block - 1).is("finally"))
                        .forEach(block -> addLast(block, found));
            case "switch" -> {
                int body = code.after(i + 1);
                addLastOfCases(starts(body + 1, code.closer(body)), true, found);
            }
            default -> {
                if (i < code.end() && !WITHOUT_VALUE.contains(code.get(i).code()) && !isLabel(i) && !isDeclaration(i)) {
                    found.add(i);
                }
            }
        }
    }

    private void addLastOfCases(List<Integer> starts, boolean endsSwitch, Set<Integer> found) {
        for (int n = 0; n < starts.size(); n++) {
            int start = starts.get(n);
            boolean last = n + 1 == starts.size()
                    ? endsSwitch
                    : code.get(starts.get(n + 1)).is("break");
            if (code.get(start).is("{")) {
                addLastOfCases(starts(start + 1, code.closer(start)), last, found);
            } else if (last) {
                addLast(start, found);
            }
        }
    }

    private boolean isLabel(int i) {
        return code.get(i).is("case")
                || (code.get(i).kind() == Kind.WORD && code.get(i + 1).is(":"));
    }

    private int end(int i) {
        if (isDeclaration(i)) {
            int body = i;
            while (body < code.end() && !code.get(body).is("{")) {
                body = code.after(body);
            }
            return code.after(body);
        }
        return switch (code.get(i).code()) {
            case "{" -> code.after(i);
            case "for", "while", "switch", "catch" -> end(code.get(i + 1).is("(") ? code.after(i + 1) : i + 1);
            case "if" -> then("else", end(code.after(i + 1)));
            case "else", "finally" -> end(i + 1);
            case "try" -> then("finally", then("catch", end(i + 1)));
            case "do" -> pastSemicolon(code.after(end(i + 1) + 1));
            case "case" -> assignedEnd(i + 1) + 1;
            case "default" -> i + 2;
            default -> isLabel(i) ? end(i + 2) : pastSemicolon(expressionEnd(i));
        };
    }

    private int then(String keyword, int i) {
        return code.get(i).is(keyword) ? end(i) : i;
    }

    private int pastSemicolon(int i) {
        return code.get(i).is(";") ? i + 1 : i;
    }

    private int expressionEnd(int from) {
        int i = from;
        while (!endsExpression(from, i)) {
            i = code.after(i);
        }
        return i;
    }

    private boolean endsExpression(int from, int i) {
        Lexeme next = code.get(i);
        if (next.kind() == Kind.END || next.is(";") || next.closes()) {
            return true;
        }
        boolean continues = switch (next.kind()) {
            case SYMBOL -> !LEADING_SYMBOLS.contains(next.text());
            case WORD -> next.is("in") || next.is("instanceof");
            default -> next.kind() == Kind.PROPERTY;
        };
        return i > from && next.startsLine() && !continues && code.get(i - 1).endsOperand();
    }
}
