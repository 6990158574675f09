package io.github.cameletl.script.source;

import io.github.cameletl.engine.SqlTemplate;
import io.github.cameletl.job.InvalidJobException;
import io.github.cameletl.job.Script;
import io.github.cameletl.script.source.Lexeme.Kind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A script as a list of lexemes whose brackets are known to match. */
final class Lexemes {

    private static final Lexeme NONE = new Lexeme(Kind.END, "", "", 0);
    private static final Pattern SYMBOL = Pattern.compile(
            "\\.\\.\\.|=>|\\+\\+|--|\\?\\.(?!\\d)|[=!]==?|(?:\\*\\*|<<|>>>?|&&|\\|\\||\\?\\?|[-+*/%&|^<>])=?|(?s:.)");
    private static final Pattern NUMBER = Pattern.compile("0[xX]\\w*|\\.?\\d(?:[eE][-+]|[\\w.])*+");

    private final Script.JavaScript script;
    private final String text;
    private final List<Lexeme> lexemes = new ArrayList<>();
    private final Map<Integer, Integer> closers = new HashMap<>();
    private final List<Integer> parents = new ArrayList<>();
    private final Deque<Integer> open = new ArrayDeque<>();
    private int at;
    private int line;

    Lexemes(Script.JavaScript script) {
        this.script = script;
        this.text = script.text();
        do {
            read();
        } while (get(lexemes.size() - 1).kind() != Kind.END);
        if (!open.isEmpty()) {
            Lexeme opener = get(open.element());
            throw error(opener.line(), opener.text().substring(opener.text().length() - 1) + " is never closed");
        }
    }

    Lexeme get(int i) {
        return i < 0 || i >= lexemes.size() ? NONE : lexemes.get(i);
    }

    /** The position of the empty lexeme that ends the script. */
    int end() {
        return lexemes.size() - 1;
    }

    /** What closes the bracket or substitution that {@code i} opens. */
    int closer(int i) {
        return closers.getOrDefault(i, i);
    }

    /** The bracket around {@code i}, or -1. */
    int parent(int i) {
        return i < 0 ? -1 : parents.get(i);
    }

    /** The position after {@code i} and all that it encloses. */
    int after(int i) {
        int last = i;
        while (get(last).opens()) {
            last = closer(last);
        }
        return Math.min(last + 1, end());
    }

    /** The positions in a range that no bracket of the range encloses. */
    List<Integer> outermost(int from, int to) {
        List<Integer> found = new ArrayList<>();
        for (int i = from; i < Math.min(to, end()); i = after(i)) {
            found.add(i);
        }
        return found;
    }

    InvalidJobException error(int line, String problem) {
        return new InvalidJobException(script.origin() + ":" + (script.line() + line) + ": " + problem);
    }

    private void read() {
        String space = take(spaceEnd());
        int first = line;
        Kind kind = kind();
        Lexeme lexeme = new Lexeme(kind, space, take(endOf(kind)), first);
        if (lexeme.closes()) {
            close(lexeme);
        }
        parents.add(Objects.requireNonNullElse(open.peek(), -1));
        if (lexeme.opens()) {
            open.push(lexemes.size());
        }
        lexemes.add(lexeme);
    }

    private void close(Lexeme lexeme) {
        Integer opener = open.poll();
        if (opener == null
                || (lexeme.kind() == Kind.SYMBOL
                        && !"()[]{}".contains(get(opener).text() + lexeme.text()))) {
            throw error(lexeme.line(), "SyntaxError: unexpected " + lexeme.text());
        }
        closers.put(opener, lexemes.size());
    }

    private String take(int end) {
        String taken = text.substring(at, end);
        for (; at < end; at++) {
            line += text.charAt(at) == '\n' ? 1 : 0;
        }
        return taken;
    }

    private int spaceEnd() {
        int i = at;
        while (i < text.length()) {
            char c = text.charAt(i);
            if (Character.isWhitespace(c) || Character.isSpaceChar(c) || c == '\uFEFF') {
                i++;
            } else if (text.startsWith("//", i)) {
                while (i < text.length() && !isLineBreak(text.charAt(i))) {
                    i++;
                }
            } else if (text.startsWith("/*", i) && text.indexOf("*/", i + 2) >= 0) {
                i = text.indexOf("*/", i + 2) + 2;
            } else {
                break;
            }
        }
        return i;
    }

    private Kind kind() {
        if (at == text.length()) {
            return Kind.END;
        }
        char c = text.charAt(at);
        Lexeme last = get(lexemes.size() - 1);
        if (tokenEnd(text, at) > at) {
            return Kind.TOKEN;
        } else if (c == '"' || c == '\'') {
            return Kind.STRING;
        } else if (c == '`'
                || (c == '}' && !open.isEmpty() && get(open.element()).kind() == Kind.TEMPLATE)) {
            return Kind.TEMPLATE;
        } else if (Character.isJavaIdentifierStart(text.codePointAt(at)) || c == '#') {
            return last.is(".") || last.is("?.") ? Kind.PROPERTY : Kind.WORD;
        } else if (c == '/' && !followsOperand(last)) {
            return Kind.REGEX;
        }
        return matchEnd(NUMBER, text, at) > at ? Kind.NUMBER : Kind.SYMBOL;
    }

    /** Whether a slash here divides. */
    private boolean followsOperand(Lexeme last) {
        if (last.is(")")) {
            int opener = lexemes.size() - 2;
            while (closer(opener) != lexemes.size() - 1) {
                opener--;
            }
            return !Set.of("if", "while", "for").contains(get(opener - 1).code());
        }
        return last.endsOperand() && !last.is("}");
    }

    private int endOf(Kind kind) {
        return switch (kind) {
            case END -> at;
            case TOKEN -> tokenEnd(text, at);
            case STRING -> quotedEnd(text.charAt(at), "text");
            case TEMPLATE -> quotedEnd('`', "template");
            case REGEX -> wordEnd(quotedEnd('/', "regular expression"));
            case WORD, PROPERTY -> wordEnd(text.offsetByCodePoints(at, 1));
            case NUMBER -> matchEnd(NUMBER, text, at);
            case SYMBOL -> matchEnd(SYMBOL, text, at);
        };
    }

    private int wordEnd(int from) {
        int i = from;
        while (i < text.length() && Character.isJavaIdentifierPart(text.codePointAt(i))) {
            i = text.offsetByCodePoints(i, 1);
        }
        return i;
    }

    private int quotedEnd(char quote, String what) {
        boolean inClass = false;
        int i = at + 1;
        while (i < text.length() && (quote == '`' || !isLineBreak(text.charAt(i)))) {
            char c = text.charAt(i);
            if (c == quote && !inClass) {
                return i + 1;
            } else if (quote == '`' && text.startsWith("${", i)) {
                return i + 2;
            } else if (quote == '/' && tokenEnd(text, i) > i) {
                throw error(line, "a token cannot stand in a regular expression; compare with includes() or ===");
            }
            inClass = quote == '/' && (c == '[' || (inClass && c != ']'));
            i = c == '\\' ? i + (text.startsWith("\r\n", i + 1) ? 3 : 2) : Math.max(i + 1, tokenEnd(text, i));
        }
        throw error(line, "SyntaxError: a " + what + " is never closed");
    }

    /** The end of the token that starts at {@code i}; {@code i} if none does. */
    static int tokenEnd(String text, int i) {
        return text.startsWith("@@", i) || text.startsWith("{{", i) ? matchEnd(SqlTemplate.TOKEN, text, i) : i;
    }

    private static int matchEnd(Pattern pattern, String text, int i) {
        Matcher matcher = pattern.matcher(text).region(i, text.length());
        return matcher.lookingAt() ? matcher.end() : i;
    }

    private static boolean isLineBreak(char c) {
        return c == '\n' || c == '\r';
    }
}
