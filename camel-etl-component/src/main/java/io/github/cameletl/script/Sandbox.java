package io.github.cameletl.script;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.Engine;
import org.graalvm.polyglot.HostAccess;
import org.graalvm.polyglot.Source;
import org.graalvm.polyglot.Value;

/** Makes JavaScript contexts that can reach nothing but what they are handed. They share one engine. */
final class Sandbox {

    /** What the names of our own sources start with, so that messages can pass over their frames. */
    static final String OWN = "<etl>";

    private static final Engine ENGINE = Engine.newBuilder("js")
            .option("engine.WarnInterpreterOnly", "false")
            .in(InputStream.nullInputStream())
            .out(OutputStream.nullOutputStream())
            .build();

    /** Bytes arrive in a buffer; no Java member is visible. */
    private static final HostAccess ACCESS =
            HostAccess.newBuilder(HostAccess.NONE).allowBufferAccess(true).build();

    private static final Map<String, Source> PARTS = new ConcurrentHashMap<>();

    private Sandbox() {}

    static Context open() {
        return Context.newBuilder("js")
                .engine(ENGINE)
                .allowHostAccess(ACCESS)
                .timeZone(ZoneOffset.UTC)
                .option("js.locale", "en-US")
                .option("js.load", "false")
                .option("js.print", "false")
                .option("js.console", "false")
                .option("js.graal-builtin", "false")
                .option("js.unhandled-rejections", "throw")
                .build();
    }

    /** The function that one of our resources defines. */
    static Value part(Context js, String resource) {
        return js.eval(PARTS.computeIfAbsent(resource, name -> source(OWN + name, read(name))));
    }

    static Source source(String name, String code) {
        return Source.newBuilder("js", code, name).buildLiteral();
    }

    private static String read(String resource) {
        try (InputStream in = Objects.requireNonNull(Sandbox.class.getResourceAsStream(resource), resource)) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
