package io.github.cameletl.mail;

import io.github.cameletl.engine.Letter;
import io.github.cameletl.engine.RowFault;
import jakarta.mail.internet.AddressException;
import jakarta.mail.internet.InternetAddress;
import java.io.UncheckedIOException;
import java.io.UnsupportedEncodingException;
import java.net.IDN;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The addresses of a letter, checked and fit for a header. Each text is exactly one address, with or without a name. */
record Addresses(
        List<InternetAddress> to,
        List<InternetAddress> cc,
        List<InternetAddress> bcc,
        @Nullable InternetAddress from) {

    private static final Pattern CONTROLS = Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}&&[^\\t]]+");

    static Addresses of(Letter letter) {
        String from = letter.from();
        Addresses addresses = new Addresses(
                all(letter.to()),
                all(letter.cc()),
                all(letter.bcc()),
                from == null || from.isBlank() ? null : one(from));
        if (addresses.to.isEmpty() && addresses.cc.isEmpty() && addresses.bcc.isEmpty()) {
            throw new RowFault(null, "the mail has no recipient; give at least one address");
        }
        return addresses;
    }

    static InternetAddress one(String text) {
        String line = text.strip();
        if (CONTROLS.matcher(line).find()) {
            throw invalid(line, "it has a line break or a control character");
        }
        try {
            InternetAddress parsed = new InternetAddress(line, true);
            if (parsed.isGroup() || parsed.getAddress().startsWith("@")) {
                throw invalid(line, "it is a group or a route");
            }
            return named(ascii(parsed.getAddress()), parsed.getPersonal());
        } catch (AddressException | IllegalArgumentException e) {
            throw invalid(line, String.valueOf(e.getMessage()));
        }
    }

    static InternetAddress named(String address, @Nullable String name) {
        try {
            return new InternetAddress(address, name == null ? null : oneLine(name), "UTF-8");
        } catch (UnsupportedEncodingException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Text that cannot end the header that it stands in. */
    static String oneLine(String text) {
        return CONTROLS.matcher(text).replaceAll(" ");
    }

    private static List<InternetAddress> all(List<String> texts) {
        return texts.stream()
                .filter(text -> !text.isBlank())
                .map(Addresses::one)
                .toList();
    }

    /** SMTP carries ASCII, and Jakarta Mail would cut any other character down to its low byte. */
    private static String ascii(String address) {
        int start = address.lastIndexOf('@') + 1;
        String domain = address.substring(start);
        String encoded = IDN.toASCII(domain);
        String result = address.substring(0, start) + encoded;
        // The JDK's IDN turns a few letters into others, such as ß into ss, which is someone else's domain.
        boolean sameDomain = encoded.equals(domain) || IDN.toUnicode(encoded).equalsIgnoreCase(domain);
        if (!sameDomain || !StandardCharsets.US_ASCII.newEncoder().canEncode(result)) {
            throw invalid(address, "it has no ASCII form");
        }
        return result;
    }

    private static RowFault invalid(String text, String reason) {
        return new RowFault(
                null, "\"" + oneLine(text) + "\" is not a mail address (" + reason + "); write it as ann@example.org");
    }
}
