package io.github.cameletl.job;

import org.jspecify.annotations.Nullable;

/**
 * The mail server.
 *
 * @param uri a Camel Mail endpoint, such as {@code smtp://host:25}
 */
public record Mail(
        String uri,
        @Nullable String user,
        @Nullable String password,
        @Nullable String from) {
    @Override
    public String toString() {
        return "Mail[hidden]";
    }
}
