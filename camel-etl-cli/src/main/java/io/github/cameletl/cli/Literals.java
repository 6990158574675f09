package io.github.cameletl.cli;

import io.github.cameletl.job.InvalidJobException;
import io.github.cameletl.job.Job;
import io.github.cameletl.job.JobBuilder;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Builds a job from text that was typed, in which nothing is a placeholder or a token. */
final class Literals {
    private static final String PASSWORD_VARIABLE = "ETL_PASSWORD";

    private final JobBuilder job = Job.named("copy").folder(Path.of(""));
    private final Map<String, String> parameters = new HashMap<>();

    JobBuilder job() {
        return job;
    }

    Map<String, String> parameters() {
        return parameters;
    }

    /**
     * What stands for the text in the job. A parameter's value is never expanded, but it helps to identify a run, so
     * ordinary text stays as it is: mending an option must resume the run and not begin another.
     */
    String of(String name, String text) {
        if (!text.contains("{{") && !text.contains("@@")) {
            return text;
        }
        job.parameter(name);
        parameters.put(name, text);
        return "{{" + name + "}}";
    }

    void destination(String url, @Nullable String user) {
        if (!url.startsWith("jdbc:")) {
            throw new InvalidJobException("The database must be a JDBC URL, such as jdbc:sqlite:my.db or"
                    + " jdbc:postgresql://localhost/my. Check the order of the arguments.");
        }
        String password = System.getenv(PASSWORD_VARIABLE);
        job.connection(
                Job.DESTINATION,
                of("url", url),
                user == null ? null : of("user", user),
                password == null || password.isEmpty() ? null : of("password", password));
    }
}
