package io.github.cameletl.engine;

import io.github.cameletl.job.InvalidJobException;
import io.github.cameletl.job.Job;
import io.github.cameletl.job.Names;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The values of a run's {@code {{name}}} placeholders: a job parameter, else a Camel property. */
public final class Parameters {

    public static final Pattern PLACEHOLDER = Pattern.compile("\\{\\{([^{}]+)}}");

    private final Job job;
    private final Map<String, String> given;
    private final Function<String, @Nullable String> properties;

    public Parameters(Job job, Map<String, String> given, Function<String, @Nullable String> properties) {
        this.job = job;
        this.given = given;
        this.properties = properties;
    }

    /** The names that a text refers to. */
    public static List<String> namesIn(@Nullable String text) {
        return text == null
                ? List.of()
                : PLACEHOLDER
                        .matcher(text)
                        .results()
                        .map(m -> m.group(1).strip())
                        .toList();
    }

    /** Refuses a value for a parameter that the job lacks, which is most likely misspelt. */
    public void checkNames() {
        for (String name : given.keySet()) {
            if (!job.parameters().containsKey(name)) {
                String advice = job.parameters().isEmpty()
                        ? "Declare it under \"parameters\"."
                        : Names.suggest(name, job.parameters().keySet());
                throw new InvalidJobException(
                        "Job \"" + job.name() + "\" has no parameter \"" + name + "\". " + advice);
            }
        }
    }

    public @Nullable String value(String name) {
        String value = given.get(name);
        if (value != null) {
            return value;
        }
        // A default may refer to properties; a given value is only ever a value.
        Optional<String> fallback = job.parameters().getOrDefault(name, Optional.empty());
        return fallback.isPresent() ? fill(fallback.get(), properties) : properties.apply(name);
    }

    public String require(String name) {
        return require(name, this::value);
    }

    public String resolve(String text) {
        return fill(text, this::value);
    }

    private String fill(String text, Function<String, @Nullable String> values) {
        if (!text.contains("{{")) {
            return text;
        }
        return PLACEHOLDER
                .matcher(text)
                .replaceAll(m -> Matcher.quoteReplacement(require(m.group(1).strip(), values)));
    }

    private String require(String name, Function<String, @Nullable String> values) {
        String value = values.apply(name);
        if (value == null) {
            String advice = name.startsWith("env:")
                    ? "Set that environment variable."
                    : "Give the parameter a default, pass -p " + name + "=..., or set the Camel property.";
            throw new InvalidJobException("Job \"" + job.name() + "\": {{" + name + "}} has no value. " + advice);
        }
        return value;
    }
}
