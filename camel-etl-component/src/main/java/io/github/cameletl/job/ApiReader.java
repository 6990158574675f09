package io.github.cameletl.job;

import java.util.List;
import java.util.stream.Stream;

/** Reads the parts of a job file that speak of HTTP services. */
final class ApiReader {

    private ApiReader() {}

    static Api api(Entry entry, Problems problems) {
        Section keys = new Section(entry.orShortFor("url"), Keys.API, problems);
        Api api = Api.at(keys.require("url").text());
        if (Stream.of("bearer", "user", "oauth2")
                        .filter(key -> keys.get(key) != null)
                        .count()
                > 1) {
            throw entry.refuse("has several ways to sign in. Keep one of 'bearer', 'user' and 'oauth2'.");
        }
        if (keys.get("bearer") != null) {
            api = api.bearer(keys.require("bearer").text());
        } else if (keys.get("oauth2") != null) {
            Section grant = new Section(keys.require("oauth2"), Keys.OAUTH2, problems);
            api = api.oauth2(
                    grant.require("tokenUrl").text(),
                    grant.require("clientId").text(),
                    grant.require("clientSecret").text(),
                    grant.text("scope"));
        } else if (keys.get("user") != null || keys.get("password") != null) {
            api = api.basic(
                    keys.require("user").text(), keys.require("password").text());
        }
        Entry headers = keys.get("headers");
        for (Entry header : headers == null ? List.<Entry>of() : headers.entries()) {
            api = api.header(header.key(), header.text());
        }
        Entry timeout = keys.get("timeout");
        if (timeout != null && timeout.integer() < 1) {
            throw timeout.refuseValue("Make it more than 0 seconds.");
        }
        return timeout == null ? api : api.timeout(timeout.seconds());
    }

    static Paging paging(Entry entry, Problems problems) {
        if (!entry.hasKeys()) {
            if (entry.fixed().equals("none")) {
                return new Paging.None();
            } else if (!entry.fixed().equals("link")) {
                throw entry.refuseValue("Write link or none, or give it one of 'next', 'cursor', 'offset' and 'page'.");
            }
            return new Paging.LinkHeader();
        }
        Section keys = new Section(entry, Keys.PAGING, problems);
        List<String> given = Keys.PAGING.names().stream()
                .filter(key -> keys.get(key) != null)
                .toList();
        Entry first = keys.get("first");
        return switch (String.join(" ", given)) {
            case "next" -> new Paging.Next(keys.require("next").text());
            case "cursor", "cursor parameter" ->
                new Paging.Cursor(
                        keys.require("cursor").text(), keys.require("parameter").text());
            case "offset" -> new Paging.Offset(keys.require("offset").text());
            case "page", "page first" ->
                new Paging.Page(keys.require("page").text(), first == null ? 1 : first.number());
            default ->
                throw entry.refuse("takes one of: 'next'; 'cursor' with 'parameter'; 'offset'; 'page', with 'first' if"
                        + " that is not 1.");
        };
    }
}
