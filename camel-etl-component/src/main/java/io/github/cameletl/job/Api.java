package io.github.cameletl.job;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An HTTP service, and how to sign in to it.
 *
 * @param url what relative addresses start from; credentials go to its scheme, host and port alone
 * @param headers sent with each request, and kept as secret as the credentials
 * @param timeout for one request, with its whole reply
 */
public record Api(String url, @Nullable SignIn signIn, Map<String, String> headers, Duration timeout) {

    public static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(60);

    public Api {
        headers = Map.copyOf(headers);
    }

    /** A service that needs no sign-in. */
    public static Api at(String url) {
        return new Api(url, null, Map.of(), DEFAULT_TIMEOUT);
    }

    /** Whether an address is that of an HTTP service. */
    public static boolean isHttp(String address) {
        return address.regionMatches(true, 0, "http:", 0, 5) || address.regionMatches(true, 0, "https:", 0, 6);
    }

    public Api bearer(String token) {
        return new Api(url, new Bearer(token), headers, timeout);
    }

    public Api basic(String user, String password) {
        return new Api(url, new Basic(user, password), headers, timeout);
    }

    public Api oauth2(String tokenUrl, String clientId, String clientSecret, @Nullable String scope) {
        return new Api(url, new OAuth2(tokenUrl, clientId, clientSecret, scope), headers, timeout);
    }

    public Api header(String name, String value) {
        Map<String, String> more = new HashMap<>(headers);
        more.put(name, value);
        return new Api(url, signIn, more, timeout);
    }

    public Api timeout(Duration limit) {
        return new Api(url, signIn, headers, limit);
    }

    /** The texts that must reach no message, as they are written. */
    public List<String> secrets() {
        List<String> secrets = new ArrayList<>(headers.values());
        if (signIn != null) {
            secrets.add(signIn.secret());
        }
        return secrets;
    }

    @Override
    public String toString() {
        return "Api[hidden]";
    }

    public sealed interface SignIn {
        String secret();
    }

    public record Bearer(String secret) implements SignIn {
        @Override
        public String toString() {
            return "Bearer[hidden]";
        }
    }

    public record Basic(String user, String secret) implements SignIn {
        @Override
        public String toString() {
            return "Basic[hidden]";
        }
    }

    /** The client-credentials grant. */
    public record OAuth2(
            String tokenUrl,
            String clientId,
            String secret,
            @Nullable String scope) implements SignIn {
        @Override
        public String toString() {
            return "OAuth2[hidden]";
        }
    }
}
