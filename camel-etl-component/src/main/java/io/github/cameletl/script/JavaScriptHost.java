package io.github.cameletl.script;

import io.github.cameletl.engine.ScriptContext;
import io.github.cameletl.engine.Scripts;
import io.github.cameletl.job.InvalidJobException;
import io.github.cameletl.job.Script;
import io.github.cameletl.value.Values;
import java.util.List;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.PolyglotException;
import org.graalvm.polyglot.Value;
import org.graalvm.polyglot.proxy.ProxyExecutable;

/** The JavaScript of one run. */
final class JavaScriptHost {

    private final Context js = open();

    JavaScriptHost(ScriptContext context) {
        js.eval("js", "f => { globalThis.vals = new Proxy({}, {get: (_, name) => f(name)}) }")
                .execute((ProxyExecutable) arguments -> context.origin(arguments[0].asString()));
    }

    private static Context open() {
        return Context.newBuilder("js")
                .option("engine.WarnInterpreterOnly", "false")
                .build();
    }

    static void warmUp() {
        Thread thread = new Thread(() -> open().close(), "etl-script-warm-up");
        thread.setDaemon(true);
        thread.start();
    }

    static void check(List<Script.JavaScript> scripts) {
        try (Context js = open()) {
            scripts.forEach(script -> js.parse("js", "() => {" + script.text() + "\n}"));
        } catch (PolyglotException e) {
            throw new InvalidJobException(String.valueOf(e.getMessage()));
        }
    }

    Scripts.Compiled compile(Script.JavaScript script) {
        Value code = js.parse("js", script.text());
        return () -> Values.of(code.execute().as(Object.class));
    }

    void close() {
        js.close();
    }
}
