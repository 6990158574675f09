package io.github.cameletl.script.text;

import jakarta.mail.internet.AddressException;
import jakarta.mail.internet.InternetAddress;
import java.net.IDN;
import java.util.regex.Pattern;

/** Checks the form of an address. It asks no server, and keeps no list of top-level domains that could go stale. */
public final class EmailAddresses {

    private static final int MAX_LENGTH = 254;
    private static final int MAX_LOCAL_LENGTH = 64;
    private static final Pattern TOP_LEVEL = Pattern.compile("\\.[A-Za-z][A-Za-z0-9-]+$");
    private static final Pattern INVISIBLE = Pattern.compile("[\\p{C}\\p{Z}&&[^ ]]");

    private EmailAddresses() {}

    /** Whether the text is one bare address, such as {@code ann@example.org}, with nothing around it. */
    public static boolean isValid(String text) {
        int at = text.lastIndexOf('@');
        if (at < 1
                || at > MAX_LOCAL_LENGTH
                || text.length() > MAX_LENGTH
                || INVISIBLE.matcher(text).find()) {
            return false;
        }
        try {
            InternetAddress address = new InternetAddress(text, true);
            String domain = IDN.toASCII(text.substring(at + 1), IDN.USE_STD3_ASCII_RULES);
            return text.equals(address.getAddress())
                    && TOP_LEVEL.matcher(domain).find();
        } catch (AddressException | IllegalArgumentException malformed) {
            return false;
        }
    }
}
