package io.github.cameletl.engine;

import io.github.cameletl.engine.SqlLexer.Kind;
import io.github.cameletl.engine.SqlLexer.Piece;
import io.github.cameletl.job.EtlException;
import io.github.cameletl.value.BadValue;
import io.github.cameletl.value.Codec;
import io.github.cameletl.value.ColumnType;
import io.github.cameletl.value.Values;
import java.time.temporal.Temporal;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One pass over a statement that puts a parameter wherever a token stands. */
final class SqlBinder {

    private static final Set<String> BEFORE_A_NAME = Set.of("JOIN", "INTO", "UPDATE", "TABLE", "BY", "AS", ".");
    private static final Set<String> FUNCTIONS_WITH_FROM = Set.of("EXTRACT", "SUBSTRING", "TRIM", "OVERLAY");
    private static final Set<String> UNITS = Set.of("YEAR", "MONTH", "WEEK", "DAY", "HOUR", "MINUTE", "SECOND");

    /** The words that can give a literal its type, longest first. */
    private static final List<Map.Entry<List<String>, ColumnType.Kind>> TYPE_PREFIXES = List.of(
            Map.entry(List.of("TIMESTAMP", "WITH", "TIME", "ZONE"), ColumnType.Kind.INSTANT),
            Map.entry(List.of("TIMESTAMP", "WITHOUT", "TIME", "ZONE"), ColumnType.Kind.TIMESTAMP),
            Map.entry(List.of("TIMESTAMPTZ"), ColumnType.Kind.INSTANT),
            Map.entry(List.of("TIMESTAMP"), ColumnType.Kind.TIMESTAMP),
            Map.entry(List.of("DATE"), ColumnType.Kind.DATE),
            Map.entry(List.of("TIME"), ColumnType.Kind.TIME));

    private final String sql;
    private final Pattern tokens;
    private final Function<String, @Nullable Object> lookup;
    private final List<Piece> pieces;
    private final StringBuilder text = new StringBuilder();
    private final List<@Nullable Object> parameters = new ArrayList<>();

    /** The word before each bracket that is still open. */
    private final Deque<String> calls = new ArrayDeque<>();

    private int copied;

    SqlBinder(String sql, Pattern tokens, Function<String, @Nullable Object> lookup) {
        this.sql = sql;
        this.tokens = tokens;
        this.lookup = lookup;
        this.pieces = SqlLexer.split(sql, tokens);
    }

    Sql bind(List<@Nullable Object> arguments) {
        long marks = pieces.stream().filter(piece -> piece.text().equals("?")).count();
        if (marks != arguments.size()) {
            throw new EtlException("The SQL has " + marks + " ? but is given " + arguments.size()
                    + " parameters. Give one for each ?, and write PostgreSQL's ? operator as ??.");
        }
        Iterator<@Nullable Object> argument = arguments.iterator();
        for (int i = 0; i < pieces.size(); i++) {
            Piece piece = pieces.get(i);
            switch (piece.text()) {
                case "?" -> parameters.add(argument.next());
                case "(" -> calls.push(piece(i - 1).code());
                case ")" -> calls.poll();
                default -> bindTokens(i, piece);
            }
        }
        return new Sql(text.append(sql, copied, sql.length()).toString(), Collections.unmodifiableList(parameters));
    }

    private void bindTokens(int i, Piece piece) {
        if (piece.kind() == Kind.WORD || piece.kind() == Kind.SYMBOL) {
            return;
        }
        Matcher found = tokens.matcher(piece.text());
        if (!found.find()) {
            return;
        }
        String token = found.group(1);
        if (piece.kind() == Kind.TEXT) {
            bindLiteral(i, token);
        } else if (piece.kind() == Kind.QUOTED || standsForName(i) || standsForClause(i)) {
            throw new EtlException("In SQL, " + token + " can only stand for a value, alone or in single quotes."
                    + " It cannot be a name, a clause or part of a body in other quotes: write that part out.");
        } else {
            replace(i, i, "?", lookup.apply(found.group()));
        }
    }

    private boolean standsForName(int i) {
        Piece before = piece(i - 1);
        Piece after = piece(i + 1);
        boolean glued = (before.kind() != Kind.SYMBOL && before.end() == piece(i).start())
                || (after.kind() != Kind.SYMBOL && after.start() == piece(i).end());
        boolean table = before.code().equals("FROM")
                && !piece(i - 2).code().equals("DISTINCT")
                && !FUNCTIONS_WITH_FROM.contains(Objects.requireNonNullElse(calls.peek(), ""));
        return glued
                || table
                || BEFORE_A_NAME.contains(before.code())
                || after.code().equals(".");
    }

    /** Some databases would take a bound "a = 1" as a condition that is simply false. */
    private boolean standsForClause(int i) {
        Piece after = piece(i + 1);
        boolean last = i + 1 == pieces.size()
                || Set.of(")", ";", "ORDER", "GROUP", "LIMIT").contains(after.code());
        return i == 0 || (last && piece(i - 1).code().equals("WHERE"));
    }

    private void bindLiteral(int i, String token) {
        Piece before = piece(i - 1);
        Object value = valueOf(piece(i).text());
        for (Map.Entry<List<String>, ColumnType.Kind> prefix : TYPE_PREFIXES) {
            int first = i - prefix.getKey().size();
            if (first >= 0
                    && pieces.subList(first, i).stream()
                            .map(Piece::code)
                            .toList()
                            .equals(prefix.getKey())) {
                replace(first, i, "?", typed(value, prefix.getValue(), token));
                return;
            }
        }
        boolean glued = before.end() == piece(i).start();
        if (before.code().equals("INTERVAL") && !UNITS.contains(piece(i + 1).code())) {
            replace(i - 1, i, "CAST(? AS INTERVAL)", value);
        } else if (glued && Set.of("N", "E").contains(before.code())) {
            replace(i - 1, i, "?", value);
        } else {
            replace(i, i, glued && before.kind() == Kind.WORD ? " ?" : "?", value);
        }
    }

    private @Nullable Object valueOf(String literal) {
        String body = literal.substring(1, literal.length() - 1);
        Matcher found = tokens.matcher(body);
        StringBuilder filled = new StringBuilder();
        int at = 0;
        while (found.find()) {
            Object value = lookup.apply(found.group());
            boolean whole = found.start() == 0 && found.end() == body.length();
            // Each database spells these in its own way, so its driver must get them as they are.
            if (whole && (value == null || value instanceof Temporal || value instanceof byte[])) {
                return value;
            }
            filled.append(unquote(body.substring(at, found.start()))).append(value == null ? "" : Values.text(value));
            at = found.end();
        }
        return filled.append(unquote(body.substring(at))).toString();
    }

    private static String unquote(String part) {
        if (part.indexOf('\\') >= 0) {
            throw new EtlException("A quoted text in the SQL holds both a token and a backslash, which databases read"
                    + " in different ways. Put the backslash in a text of its own and join the two in SQL.");
        }
        return part.replace("''", "'");
    }

    private static @Nullable Object typed(@Nullable Object value, ColumnType.Kind kind, String token) {
        try {
            return Codec.of(ColumnType.of(kind)).convert(value);
        } catch (BadValue e) {
            throw new EtlException("In the SQL, " + token + ": " + e.getMessage(), e);
        }
    }

    private void replace(int first, int last, String mark, @Nullable Object value) {
        text.append(sql, copied, piece(first).start()).append(mark);
        copied = piece(last).end();
        parameters.add(value);
    }

    private Piece piece(int i) {
        return i < 0 || i >= pieces.size() ? Piece.NONE : pieces.get(i);
    }
}
