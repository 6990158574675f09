package io.github.cameletl.jdbc;

import io.github.cameletl.job.EtlException;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A JDBC URL taken apart.
 *
 * @param text what the driver is given; for a known server it holds no option, because drivers log their URL
 * @param options the URL's options and the credentials
 * @param file where an embedded database keeps its data
 */
record JdbcUrl(
        @Nullable KnownDriver driver,
        String text,
        Map<String, String> options,
        String identity,
        @Nullable Path file,
        Secrets secrets) {

    private static final Pattern H2_FILE =
            Pattern.compile("jdbc:h2:(?:file:)?((?:[A-Za-z]:)?[^:;~][^:;]*)(;.*)?", Pattern.DOTALL);
    private static final Pattern SERVER = Pattern.compile("(?:(?:[a-z-]+:)?//([^/]*)/?)?(.*)", Pattern.DOTALL);

    static JdbcUrl parse(String url, @Nullable String user, @Nullable String password, Path folder) {
        // MariaDB's driver speaks to MySQL too.
        String text = url.strip().replaceFirst("^jdbc:mysql:", KnownDriver.MARIADB.prefix);
        KnownDriver driver = KnownDriver.of(text);
        Map<String, String> options = new HashMap<>();
        Place place = driver == null
                ? elsewhere(text)
                : switch (driver) {
                    case POSTGRESQL, MARIADB -> server(driver, text, user, options);
                    case SQLITE -> sqlite(text, folder);
                    case H2 -> h2(text, folder);
                };
        if (user != null) {
            options.put("user", user);
        }
        if (password != null) {
            options.put("password", password);
        }
        return new JdbcUrl(driver, place.text, options, place.identity, place.file, Secrets.of(text, password));
    }

    private static Place elsewhere(String url) {
        return new Place(url, Secrets.strip(url).replaceAll("(?i)[?&;]user(name)?=[^&;]*", ""), null);
    }

    private static Place server(KnownDriver driver, String url, @Nullable String user, Map<String, String> options) {
        String text = url;
        Matcher userInfo = Secrets.USER_INFO.matcher(url);
        if (userInfo.find()) {
            options.put("user", Secrets.decode(userInfo.group(1)));
            options.put("password", Secrets.decode(userInfo.group(2)));
            text = userInfo.replaceFirst("");
        }
        int query = text.indexOf('?');
        if (query >= 0) {
            for (String option : text.substring(query + 1).split("&", -1)) {
                String[] pair = option.split("=", 2);
                String value = pair.length == 2 ? pair[1] : "";
                // Each driver's own rule: only PostgreSQL's decodes.
                options.put(
                        pair[0], driver == KnownDriver.POSTGRESQL ? Secrets.decode(value.replace('+', ' ')) : value);
            }
            text = text.substring(0, query);
        }
        String address = Secrets.strip(text);
        Matcher parts = SERVER.matcher(address.substring(driver.prefix.length()));
        parts.find();
        String database = parts.group(2);
        if (database.isEmpty() && driver == KnownDriver.POSTGRESQL) {
            database = user == null ? options.getOrDefault("user", "") : user;
        }
        String schema = options.get("currentSchema");
        String identity = driver.prefix + "//" + hosts(parts.group(1), driver.port) + "/" + database
                + (schema == null ? "" : "?currentSchema=" + schema);
        return new Place(address, identity, null);
    }

    private static String hosts(@Nullable String list, int defaultPort) {
        Set<String> hosts = new TreeSet<>();
        for (String each :
                Objects.requireNonNullElse(list, "").toLowerCase(Locale.ROOT).split(",", -1)) {
            // MariaDB's driver reports its URL in this long form.
            String host = each.replaceFirst("^address=\\(host=([^)]*)\\)(?:\\(port=(\\d+)\\))?.*", "$1:$2")
                    .replaceFirst(":$", "");
            host = host.matches(".*:\\d+") ? host : host + ":" + defaultPort;
            hosts.add(host.replaceFirst("^(127\\.0\\.0\\.1|\\[::1])?:(?=\\d+$)", "localhost:"));
        }
        return String.join(",", hosts);
    }

    private static Place sqlite(String url, Path folder) {
        String prefix = KnownDriver.SQLITE.prefix;
        String[] parts = url.substring(prefix.length()).split("(?=\\?)", 2);
        String query = parts.length == 2 ? parts[1] : "";
        boolean uri = parts[0].startsWith("file:");
        String name = uri ? Secrets.decode(parts[0].replaceFirst("^file:(//(localhost)?(?=/))?", "")) : parts[0];
        if (name.isEmpty() || name.startsWith(":") || query.contains("mode=memory")) {
            return elsewhere(url);
        }
        Path file = locate(folder, name);
        // As a URI, a folder's name may hold a question mark.
        String location = uri || file.toString().contains("?") ? file.toUri().toASCIIString() : file.toString();
        return new Place(prefix + location + query, prefix + file, file);
    }

    private static Place h2(String url, Path folder) {
        Matcher parts = H2_FILE.matcher(url);
        if (!parts.matches()) {
            return new Place(url, url.split(";", 2)[0], null);
        }
        Path file = locate(folder, parts.group(1));
        String identity = KnownDriver.H2.prefix + file;
        return new Place(identity + Objects.requireNonNullElse(parts.group(2), ""), identity, file);
    }

    /** Follows links, so that two names of one file are equal. */
    private static Path locate(Path folder, String name) {
        try {
            return folder.resolve(name).toFile().getCanonicalFile().toPath();
        } catch (IOException | InvalidPathException e) {
            throw new EtlException("The database file \"" + Secrets.strip(name) + "\" is not a valid path.");
        }
    }

    @Override
    public String toString() {
        return identity;
    }

    private record Place(
            String text, String identity, @Nullable Path file) {}
}
