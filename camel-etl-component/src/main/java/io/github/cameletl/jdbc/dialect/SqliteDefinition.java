package io.github.cameletl.jdbc.dialect;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * What only the text of a {@code CREATE TABLE} tells.
 *
 * @param deferred for each foreign key in the order written, whether it is initially deferred
 * @param resolvesConflicts whether a constraint has an {@code ON CONFLICT} clause other than the usual ABORT
 */
record SqliteDefinition(List<String> checks, List<Boolean> deferred, boolean resolvesConflicts) {

    /** A comment, quoted text or name, word, or bracket. A doubled quote reads as two tokens, which does no harm. */
    private static final Pattern TOKEN = Pattern.compile(
            "--[^\\n]*|/\\*.*?\\*/|'[^']*'|\"[^\"]*\"|`[^`]*`|\\[[^\\]]*]|[\\w$[^\\x00-\\x7f]]+|[()]", Pattern.DOTALL);

    static SqliteDefinition parse(String sql) {
        List<MatchResult> tokens = TOKEN.matcher(sql)
                .results()
                .filter(token ->
                        !token.group().startsWith("--") && !token.group().startsWith("/*"))
                .toList();
        List<String> words = tokens.stream()
                .map(token -> token.group().toUpperCase(Locale.ROOT))
                .toList();
        List<String> checks = new ArrayList<>();
        List<Boolean> deferred = new ArrayList<>();
        boolean resolvesConflicts = false;
        for (int i = 1; i < words.size(); i++) {
            if (at(words, i, "CHECK", "(")) {
                checks.add(sql.substring(
                        tokens.get(i + 1).end(),
                        tokens.get(closing(words, i + 1)).start()));
            } else if (at(words, i, "REFERENCES")) {
                deferred.add(false);
            } else if (at(words, i, "DEFERRABLE", "INITIALLY", "DEFERRED") && !deferred.isEmpty()) {
                deferred.set(deferred.size() - 1, !at(words, i - 1, "NOT"));
            } else if (at(words, i, "ON", "CONFLICT") && !at(words, i + 2, "ABORT")) {
                resolvesConflicts = true;
            }
        }
        return new SqliteDefinition(List.copyOf(checks), List.copyOf(deferred), resolvesConflicts);
    }

    private static boolean at(List<String> words, int start, String... phrase) {
        return start + phrase.length <= words.size()
                && words.subList(start, start + phrase.length).equals(List.of(phrase));
    }

    private static int closing(List<String> words, int opening) {
        int depth = 1;
        int i = opening;
        while (depth > 0) {
            depth += switch (words.get(++i)) {
                case "(" -> 1;
                case ")" -> -1;
                default -> 0;
            };
        }
        return i;
    }
}
