package io.github.cameletl.script.source;

import java.util.Set;

/**
 * One unit of JavaScript.
 *
 * @param space the white space and comments before it
 * @param line from 0
 */
record Lexeme(Kind kind, String space, String text, int line) {

    private static final Set<String> OPERATOR_WORDS = Set.of(
            "return",
            "throw",
            "typeof",
            "void",
            "delete",
            "new",
            "in",
            "instanceof",
            "await",
            "yield",
            "case",
            "else",
            "do",
            "var",
            "let",
            "const",
            "function",
            "class",
            "extends");
    private static final Set<String> CLOSING_SYMBOLS = Set.of(")", "]", "}", "++", "--");

    enum Kind {
        WORD,
        /** A word after a dot, which is never a keyword or a variable. */
        PROPERTY,
        NUMBER,
        STRING,
        /** A template literal up to its next substitution or its end. */
        TEMPLATE,
        REGEX,
        TOKEN,
        SYMBOL,
        END
    }

    /** The text of a word or a symbol; empty for anything else. */
    String code() {
        return kind == Kind.WORD || kind == Kind.SYMBOL ? text : "";
    }

    boolean is(String code) {
        return code().equals(code);
    }

    boolean startsLine() {
        return space.indexOf('\n') >= 0 || space.indexOf('\r') >= 0;
    }

    boolean opens() {
        return kind == Kind.TEMPLATE ? text.endsWith("${") : is("(") || is("[") || is("{");
    }

    boolean closes() {
        return kind == Kind.TEMPLATE ? text.startsWith("}") : is(")") || is("]") || is("}");
    }

    boolean endsOperand() {
        return switch (kind) {
            case WORD -> !OPERATOR_WORDS.contains(text);
            case SYMBOL -> CLOSING_SYMBOLS.contains(text);
            case END -> false;
            default -> !opens();
        };
    }
}
