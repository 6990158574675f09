package io.github.cameletl.http;

import io.github.cameletl.job.Api;
import io.github.cameletl.job.EtlException;
import io.github.cameletl.value.BadValue;
import io.github.cameletl.value.Json;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.Base64;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The headers that sign in to one service, and the secrets to keep out of messages. It holds the OAuth2 token. */
final class Credentials {

    private static final int SHORTEST_MASKED = 4;

    private final Api api;
    private final UnaryOperator<String> placeholders;
    private final Wire wire;
    private final Set<String> secrets = new HashSet<>();
    private @Nullable String token;
    private Instant renewAt = Instant.MAX;

    Credentials(Api api, UnaryOperator<String> placeholders, Wire wire) {
        this.api = api;
        this.placeholders = placeholders;
        this.wire = wire;
        api.secrets().forEach(secret -> secrets.add(placeholders.apply(secret)));
    }

    synchronized Map<String, String> headers() {
        Map<String, String> headers = new HashMap<>();
        api.headers().forEach((name, value) -> headers.put(name, placeholders.apply(value)));
        if (api.signIn() instanceof Api.Bearer bearer) {
            headers.put("Authorization", "Bearer " + placeholders.apply(bearer.secret()));
        } else if (api.signIn() instanceof Api.Basic basic) {
            headers.put("Authorization", basic(placeholders.apply(basic.user()), placeholders.apply(basic.secret())));
        } else if (api.signIn() instanceof Api.OAuth2 grant) {
            if (token == null || Instant.now().isAfter(renewAt)) {
                token = fetch(grant);
            }
            headers.put("Authorization", "Bearer " + token);
        }
        return headers;
    }

    /** Drops a token that the service has refused. Returns whether a new one can be had. */
    synchronized boolean expire() {
        token = null;
        return api.signIn() instanceof Api.OAuth2;
    }

    synchronized String redact(String text) {
        String clean = text;
        for (String secret : secrets) {
            clean = secret.length() < SHORTEST_MASKED ? clean : clean.replace(secret, "***");
        }
        return clean;
    }

    private String basic(String user, String password) {
        String encoded = Base64.getEncoder().encodeToString((user + ":" + password).getBytes(StandardCharsets.UTF_8));
        secrets.add(encoded);
        return "Basic " + encoded;
    }

    /** A server must take the client's secret as basic authentication, but some take it only in the form. */
    private String fetch(Api.OAuth2 grant) {
        URI uri = Addresses.parse(placeholders.apply(grant.tokenUrl()));
        String id = Addresses.encode(placeholders.apply(grant.clientId()));
        String secret = Addresses.encode(placeholders.apply(grant.secret()));
        String form = "grant_type=client_credentials"
                + (grant.scope() == null ? "" : "&scope=" + Addresses.encode(placeholders.apply(grant.scope())));
        try (Reply reply = post(uri, form, Map.of("Authorization", basic(id, secret)))) {
            if (reply.status() != 400 && reply.status() != 401) {
                return tokenIn(reply);
            }
        }
        try (Reply reply = post(uri, form + "&client_id=" + id + "&client_secret=" + secret, Map.of())) {
            return tokenIn(reply);
        }
    }

    private Reply post(URI uri, String form, Map<String, String> signIn) {
        Map<String, String> headers = new HashMap<>(signIn);
        headers.put("Content-Type", "application/x-www-form-urlencoded");
        headers.put("Accept", "application/json");
        return wire.call("POST", uri, headers, form.getBytes(StandardCharsets.UTF_8));
    }

    private String tokenIn(Reply reply) {
        Map<?, ?> fields = fieldsOf(reply);
        if (!reply.isSuccess() || !(fields.get("access_token") instanceof String fresh)) {
            String code = fields.get("error") instanceof String error && error.matches("\\w{1,40}")
                    ? " (" + redact(error) + ")"
                    : "";
            throw new EtlException("signing in failed: " + reply + code
                    + " and gave no token. Check \"tokenUrl\", \"clientId\", \"clientSecret\" and \"scope\".");
        }
        String seconds = String.valueOf(fields.get("expires_in"));
        renewAt = seconds.matches("\\d{1,9}") ? Instant.now().plusMillis(Long.parseLong(seconds) * 900) : Instant.MAX;
        secrets.add(fresh);
        return fresh;
    }

    private static Map<?, ?> fieldsOf(Reply reply) {
        try {
            return Json.read(reply.text()) instanceof Map<?, ?> fields ? fields : Map.of();
        } catch (BadValue e) {
            // Its message would quote the reply, which may hold a token.
            return Map.of();
        }
    }
}
