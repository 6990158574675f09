package io.github.cameletl.jdbc;

import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The passwords of one connection, and how to keep them out of text. */
final class Secrets {

    static final Secrets NONE = new Secrets(List.of());

    /** {@code //user:password@}, where the password may hold any character but does not look like a port. */
    static final Pattern USER_INFO = Pattern.compile("(?<=//)([^:/?@\\[;(]+):(?!\\d+[/?,;])([^@]*(?:@[^@?]*)*)@");

    private static final Pattern ORACLE_USER = Pattern.compile("(?<=jdbc:oracle:\\w{3,4}:)([^/@]+)/(.*)@");
    private static final Pattern OPTION =
            Pattern.compile("(?i)(?:[?&]%1$s=([^&]*)|[;,(:]%1$s=(?:\\{((?:[^}]|}})*)}|([^;]*)))"
                    .formatted("[\\w.]*(?:password|pwd|secret|token)\\w*"));
    private static final String MASK = "***";

    /** Hiding a shorter one inside other words would garble the message, and so give it away. */
    private static final int LONG_ENOUGH = 5;

    private final List<String> values;

    private Secrets(List<String> values) {
        this.values = values;
    }

    static Secrets of(String url, @Nullable String password) {
        List<String> found = new ArrayList<>();
        if (password != null) {
            found.add(password);
        }
        for (Pattern pattern : List.of(USER_INFO, ORACLE_USER)) {
            pattern.matcher(url).results().forEach(match -> found.add(match.group(2)));
        }
        for (Matcher option = OPTION.matcher(url); option.find(); ) {
            for (int group = 1; group <= option.groupCount(); group++) {
                if (option.group(group) != null) {
                    found.add(option.group(group));
                }
            }
        }
        for (String secret : List.copyOf(found)) {
            found.add(decode(secret));
        }
        found.removeIf(String::isEmpty);
        found.sort(Comparator.comparingInt(String::length).reversed());
        return new Secrets(found);
    }

    /** The URL without its credentials. */
    static String strip(String url) {
        String rest = url;
        for (Pattern pattern : List.of(USER_INFO, ORACLE_USER, OPTION)) {
            rest = pattern.matcher(rest).replaceAll("");
        }
        return rest;
    }

    /** Undoes percent-encoding. Text that is not encoded stays as it is. */
    static String decode(String text) {
        try {
            return URLDecoder.decode(text.replace("+", "%2B"), StandardCharsets.UTF_8);
        } catch (IllegalArgumentException notEncoded) {
            return text;
        }
    }

    String redact(String message) {
        String text = message;
        for (String secret : values) {
            text = secret.length() >= LONG_ENOUGH
                    ? text.replace(secret, MASK)
                    : text.replaceAll("(?<!\\p{Alnum})" + Pattern.quote(secret) + "(?!\\p{Alnum})", MASK);
        }
        // A data source's passwords are not known, but a URL that a message quotes can be recognised.
        return Pattern.compile("jdbc:\\S+")
                .matcher(text)
                .replaceAll(url -> Matcher.quoteReplacement(strip(url.group())));
    }
}
