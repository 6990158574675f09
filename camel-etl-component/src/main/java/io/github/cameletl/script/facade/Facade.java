package io.github.cameletl.script.facade;

import io.github.cameletl.engine.ScriptContext;
import io.github.cameletl.engine.Sql;
import io.github.cameletl.engine.SqlTemplate;
import io.github.cameletl.job.Starfish;
import io.github.cameletl.value.Values;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** The helper of one run. */
public final class Facade
        implements Starfish, RunTopic, StateTopic, SqlTopic, MessageTopic, TextTopic, FileTopic, JsonTopic, QueueTopic {

    private final ScriptContext context;
    private final AtomicReference<@Nullable Object> document;
    private final Binding binding;

    /** For Java callers, whose SQL holds its tokens as they are written. */
    public Facade(ScriptContext context) {
        this(
                context,
                new AtomicReference<>(),
                (String sql, List<@Nullable Object> arguments) ->
                        SqlTemplate.bind(sql, token -> Token.parse(token).valueIn(context), arguments));
    }

    private Facade(ScriptContext context, AtomicReference<@Nullable Object> document, Binding binding) {
        this.context = context;
        this.document = document;
        this.binding = binding;
    }

    /** The same helper for a caller that marks its tokens in another way. */
    public Facade with(Binding other) {
        return new Facade(context, document, other);
    }

    /** What a member that returns text gives for a value. */
    public static String text(@Nullable Object value) {
        return value == null ? "" : Values.text(value);
    }

    @Override
    public ScriptContext context() {
        return context;
    }

    @Override
    public AtomicReference<@Nullable Object> document() {
        return document;
    }

    @Override
    public Binding binding() {
        return binding;
    }

    /** Turns a caller's SQL and its arguments into a statement. */
    @FunctionalInterface
    public interface Binding {
        Sql bind(String sql, List<@Nullable Object> arguments);
    }
}
