package io.github.cameletl.script;

import io.github.cameletl.engine.RowFault;
import io.github.cameletl.engine.ScriptContext;
import io.github.cameletl.engine.Scripts;
import io.github.cameletl.engine.TransientFailure;
import io.github.cameletl.job.EtlException;
import io.github.cameletl.job.InvalidJobException;
import io.github.cameletl.job.Job;
import io.github.cameletl.job.RowScript;
import io.github.cameletl.job.Script;
import io.github.cameletl.job.Starfish;
import io.github.cameletl.value.Values;
import java.util.List;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.jspecify.annotations.Nullable;

/** The scripts of one run. JavaScript starts only when the first such script is compiled. */
public final class ScriptHost implements Scripts {

    private final CamelContext camel;
    private final Starfish starfish = new Starfish() {};
    private final ScriptContext context;
    private @Nullable JavaScriptHost javaScript;

    public ScriptHost(CamelContext camel, ScriptContext context) {
        this.camel = camel;
        this.context = context;
    }

    /** Starts JavaScript in the background if the job has any, so that it overlaps the rest of the start-up. */
    public static void warmUp(Job job) {
        if (!javaScriptOf(job).isEmpty()) {
            JavaScriptHost.warmUp();
        }
    }

    /**
     * Checks the syntax of every script, and runs none.
     *
     * @throws InvalidJobException with the file and line of each mistake
     */
    public static void check(Job job) {
        List<Script.JavaScript> scripts = javaScriptOf(job);
        if (!scripts.isEmpty()) {
            JavaScriptHost.check(scripts);
        }
    }

    private static List<Script.JavaScript> javaScriptOf(Job job) {
        return Stream.concat(job.library().scripts().stream(), job.scripts().stream())
                .filter(Script.JavaScript.class::isInstance)
                .map(Script.JavaScript.class::cast)
                .toList();
    }

    @Override
    public Compiled compile(Script script) {
        if (script instanceof Script.JavaScript code) {
            if (javaScript == null) {
                javaScript = new JavaScriptHost(context);
            }
            return javaScript.compile(code);
        }
        if (script instanceof Script.Bean bean) {
            return java(lookUp(bean.name()), "bean \"" + bean.name() + "\"");
        }
        return java(((Script.Java) script).code(), "Java script");
    }

    private RowScript lookUp(String name) {
        Object bean = camel.getRegistry().lookupByName(name);
        if (bean instanceof RowScript script) {
            return script;
        }
        throw new InvalidJobException(
                bean == null
                        ? "There is no bean \"" + name + "\". Bind a RowScript of that name in the Camel registry."
                        : "Bean \"" + name + "\" is a " + bean.getClass().getName() + ". It must be a RowScript.");
    }

    private Compiled java(RowScript code, String name) {
        return () -> {
            try {
                return Values.of(code.run(starfish));
            } catch (RowFault | TransientFailure e) {
                throw e;
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new EtlException("The run was interrupted in " + name + ".", e);
            } catch (Exception e) {
                throw new RowFault(null, name + ": " + e);
            }
        };
    }

    @Override
    public void close() {
        if (javaScript != null) {
            javaScript.close();
        }
    }
}
