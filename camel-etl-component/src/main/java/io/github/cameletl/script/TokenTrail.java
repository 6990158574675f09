package io.github.cameletl.script;

import io.github.cameletl.engine.RowFault;
import io.github.cameletl.engine.ScriptContext;
import io.github.cameletl.engine.Sql;
import io.github.cameletl.engine.SqlTemplate;
import io.github.cameletl.job.Job;
import io.github.cameletl.script.facade.Facade;
import io.github.cameletl.script.facade.Token;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Looks up the tokens of JavaScript, and keeps their values out of the text of SQL.
 *
 * <p>Traced SQL arrives sealed, with a mark for each token. Once a token's value is loose, which is to say in a string
 * that the script can do anything with, other SQL is taken only if it is known not to hold that value.
 */
final class TokenTrail implements Facade.Binding {

    private final ScriptContext context;

    /** Starts each mark. No data can hold it, so text that looks like a token is never taken for one. */
    private final String lead =
            "@" + Long.toHexString(ThreadLocalRandom.current().nextLong()) + ":";

    private final String seal = lead + "sealed ";
    private final Pattern marks = Pattern.compile(lead + "\\d+" + SqlTemplate.TOKEN.pattern());
    private final Map<String, Token> tokens = new HashMap<>();

    /** The texts that the job's author wrote. */
    private final Set<String> written = new HashSet<>();

    private final List<@Nullable Object> values = new ArrayList<>();
    private final Map<String, Integer> latest = new HashMap<>();

    /** Each loose text that is more than one value, with its marked form. */
    private final Map<String, String> known = new HashMap<>();

    private final Set<String> looseValues = new HashSet<>();
    private @Nullable String looseToken;
    private Baseline baseline = new Baseline(0, Map.of(), Set.of(), null);

    /** What the library's own statements left behind, which every call starts from. */
    private record Baseline(
            int values,
            Map<String, String> known,
            Set<String> looseValues,
            @Nullable String looseToken) {}

    TokenTrail(ScriptContext context) {
        this.context = context;
    }

    void addWritten(Set<String> texts) {
        written.addAll(texts);
    }

    void keepBaseline() {
        baseline = new Baseline(values.size(), Map.copyOf(known), Set.copyOf(looseValues), looseToken);
    }

    /** Forgets the last call, and says whether there was anything to forget. */
    boolean reset() {
        if (latest.isEmpty()) {
            return false;
        }
        values.subList(baseline.values(), values.size()).clear();
        latest.clear();
        known.clear();
        known.putAll(baseline.known());
        looseValues.retainAll(baseline.looseValues());
        Job.Library library = context.job().library();
        // A library that keeps state can carry a loose value into any later call.
        if (library.scripts().isEmpty() || library.stateless()) {
            looseToken = baseline.looseToken();
        }
        return true;
    }

    @Nullable
    Object value(String token) {
        return tokens.computeIfAbsent(token, Token::parse).valueIn(context);
    }

    /** Joins texts and the values of tokens, which come by turns. */
    String text(List<String> parts) {
        return join(parts, token -> Facade.text(value(token)));
    }

    /** The same text with marks. */
    String marked(List<String> parts) {
        return join(parts, this::mark);
    }

    private static String join(List<String> parts, UnaryOperator<String> fill) {
        StringBuilder joined = new StringBuilder();
        for (int i = 0; i < parts.size(); i++) {
            joined.append(i % 2 == 0 ? parts.get(i) : fill.apply(parts.get(i)));
        }
        return joined.toString();
    }

    private String mark(String token) {
        Object value = value(token);
        Integer index = latest.get(token);
        if (index == null || !Objects.equals(values.get(index), value)) {
            index = values.size();
            values.add(value);
            latest.put(token, index);
        }
        return lead + index + token;
    }

    private @Nullable Object valueOf(String mark) {
        int end = lead.length();
        while (Character.isDigit(mark.charAt(end))) {
            end++;
        }
        return values.get(Integer.parseInt(mark, lead.length(), end, 10));
    }

    /** Notes that the script now holds {@code text}, whose marked form is given. */
    void letLoose(String text, String marked) {
        for (Matcher mark = marks.matcher(marked); mark.find(); ) {
            looseToken = mark.group(1);
            looseValues.add(fold(Facade.text(valueOf(mark.group()))));
            if (mark.end() - mark.start() < marked.length()) {
                known.put(text, marked);
            }
        }
    }

    /** The marked form of a text that was not traced; null if it may hold a value that cannot be found in it. */
    @Nullable
    String recall(String text) {
        String marked = known.get(text);
        if (marked != null) {
            return marked;
        }
        boolean clean =
                looseToken == null || text.isEmpty() || (written.contains(text) && !looseValues.contains(fold(text)));
        return clean ? text : null;
    }

    private static String fold(String text) {
        return text.strip().toLowerCase(Locale.ROOT);
    }

    String seal() {
        return seal;
    }

    /** What a SQL member is to use for an argument of SQL. */
    String accept(String text) {
        String marked = text.startsWith(seal) ? text.substring(seal.length()) : recall(text);
        if (marked == null) {
            throw new RowFault(
                    null,
                    "this SQL may hold the value of " + looseToken + " in a form that cannot be bound; write ? in the"
                            + " SQL and pass the values in an array, as in ExecSQL(\"... where a = ?\", [vals.a])");
        }
        return marked;
    }

    @Override
    public Sql bind(String sql, List<@Nullable Object> arguments) {
        return SqlTemplate.bind(sql, marks, this::valueOf, arguments);
    }
}
