package io.github.cameletl.job.helper;

import static io.github.cameletl.job.helper.Effect.Kind.DEFERRED;
import static io.github.cameletl.job.helper.Effect.Kind.DIAGNOSTIC;

/** The log and mail. */
public interface MessageMembers {

    int vbCritical = 16;
    int vbQuestion = 32;
    int vbExclamation = 48;
    int vbInformation = 64;

    @Effect(DIAGNOSTIC)
    default void LogMessage(String message) {
        LogMessage(message, vbInformation);
    }

    /** Logs an error for {@link #vbCritical}, a warning for {@link #vbExclamation}, and otherwise information. */
    @Effect(DIAGNOSTIC)
    void LogMessage(String message, int classification);

    @Effect(DEFERRED)
    default String SendEmail(String to, String subject, String body) {
        return SendEmail(to, subject, body, "", "", "", "", false, "");
    }

    /**
     * Sends a mail once the row has committed. Outside a row it sends at once, and returns the server's error if there
     * is one. Semicolons part addresses, and commas part the names of attachments in the Files area.
     */
    @Effect(DEFERRED)
    String SendEmail(
            String to,
            String subject,
            String body,
            String from,
            String fromDisplay,
            String cc,
            String bcc,
            boolean html,
            String attachments);
}
