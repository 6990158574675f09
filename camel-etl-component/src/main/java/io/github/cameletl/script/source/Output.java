package io.github.cameletl.script.source;

import io.github.cameletl.script.source.Lexeme.Kind;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The rewritten text. It passes on the space before each lexeme exactly once, which keeps the line numbers. */
final class Output {

    private final Lexemes code;
    private final StringBuilder text = new StringBuilder();
    private final Map<String, Integer> tokens = new LinkedHashMap<>();
    private int spaced = -1;

    Output(Lexemes code) {
        this.code = code;
    }

    void copy(int i) {
        at(i, code.get(i).text());
    }

    /** Writes where lexeme {@code i} starts. */
    void at(int i, String written) {
        if (spaced < i) {
            spaced = i;
            text.append(code.get(i).space());
        }
        text.append(written);
    }

    /** Writes a call of the token runtime where lexeme {@code i} starts, and leaves it open. */
    void call(int i, String function) {
        // The space parts it from a keyword, as in: return"text"
        at(i, " $etl." + function + "(");
    }

    void add(String written) {
        text.append(written);
    }

    /** Writes a text as a call whose arguments are its own parts and its tokens by turns. */
    void string(int i, String function) {
        Lexeme lexeme = code.get(i);
        String quote = lexeme.text().substring(0, 1);
        call(i, function);
        List<String> parts = split(lexeme);
        for (int n = 0; n < parts.size(); n++) {
            add(n % 2 == 0 ? parts.get(n) : quote + ", " + quoted(parts.get(n), lexeme) + ", " + quote);
        }
        add(")");
    }

    void token(int i, String function) {
        call(i, function);
        add(quoted(code.get(i).text(), code.get(i)) + ")");
    }

    /** Writes a part of a template with a substitution for each token. */
    void template(int i, String function) {
        List<String> parts = split(code.get(i));
        for (int n = 0; n < parts.size(); n++) {
            String part = parts.get(n);
            at(i, n % 2 == 0 ? part : "${$etl." + function + "('', " + quoted(part, code.get(i)) + ", '')}");
        }
    }

    /** Each token that was written, with the line, from 0, where it first stands. */
    Map<String, Integer> tokens() {
        return tokens;
    }

    @Override
    public String toString() {
        return text.toString();
    }

    static boolean isTextWithTokens(Lexeme lexeme) {
        return lexeme.kind() == Kind.STRING && split(lexeme).size() > 1;
    }

    private String quoted(String token, Lexeme where) {
        tokens.putIfAbsent(token, where.line());
        return '"' + token.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
    }

    /** Source text and tokens by turns. A backslash before a token makes it text. */
    private static List<String> split(Lexeme lexeme) {
        String text = lexeme.text();
        List<String> parts = new ArrayList<>();
        int done = 0;
        int i = 0;
        while (i < text.length()) {
            int end = Lexemes.tokenEnd(text, i);
            if (end > i) {
                parts.add(text.substring(done, i));
                parts.add(text.substring(i, end));
                done = end;
            }
            i = Math.max(end, i + (text.charAt(i) == '\\' ? 2 : 1));
        }
        parts.add(text.substring(done));
        return parts;
    }
}
