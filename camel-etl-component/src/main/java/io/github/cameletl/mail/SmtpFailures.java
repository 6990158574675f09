package io.github.cameletl.mail;

import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.angus.mail.smtp.SMTPAddressFailedException;
import org.eclipse.angus.mail.smtp.SMTPSendFailedException;
import org.eclipse.angus.mail.smtp.SMTPSenderFailedException;
import org.jspecify.annotations.Nullable;

/** Tells a final refusal from a passing failure, and words either without the password. */
final class SmtpFailures {

    /** Replies that ask for a sign-in or for TLS. They are final for the settings, and not for the letter. */
    private static final Set<Integer> SIGN_IN = Set.of(530, 534, 535, 538);

    private final List<String> secrets;

    SmtpFailures(@Nullable String user, @Nullable String password) {
        // A server may quote the sign-in that it refuses, which it was sent in Base64.
        secrets = password == null || password.isEmpty()
                ? List.of()
                : List.of(
                        base64(user + "\0" + user + "\0" + password),
                        base64("\0" + user + "\0" + password),
                        base64(password),
                        password);
    }

    Delivery classify(Exception failure) {
        boolean refused =
                chain(failure).map(SmtpFailures::reply).anyMatch(reply -> reply >= 500 && !SIGN_IN.contains(reply));
        return new Delivery(refused ? Delivery.Outcome.REFUSED : Delivery.Outcome.TRY_LATER, describe(failure));
    }

    /** Never empty. */
    String describe(Exception failure) {
        String text = chain(failure).map(SmtpFailures::words).distinct().collect(Collectors.joining(": "));
        for (String secret : secrets) {
            text = text.replace(secret, "***");
        }
        return Addresses.oneLine(text);
    }

    private static Stream<Throwable> chain(Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause);
    }

    private static String words(Throwable failure) {
        String message = failure.getMessage();
        String words = message == null || message.isBlank() ? failure.getClass().getSimpleName() : message.strip();
        return failure instanceof SMTPAddressFailedException refusal ? refusal.getAddress() + ": " + words : words;
    }

    private static int reply(Throwable failure) {
        if (failure instanceof SMTPAddressFailedException recipient) {
            return recipient.getReturnCode();
        }
        if (failure instanceof SMTPSenderFailedException sender) {
            return sender.getReturnCode();
        }
        return failure instanceof SMTPSendFailedException message ? message.getReturnCode() : 0;
    }

    private static String base64(String text) {
        return Base64.getEncoder().encodeToString(text.getBytes(StandardCharsets.UTF_8));
    }
}
