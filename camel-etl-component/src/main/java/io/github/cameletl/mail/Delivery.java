package io.github.cameletl.mail;

/**
 * What became of one attempt to send a letter.
 *
 * @param error the reason, in the server's words where it gave any; empty if the letter was sent
 */
public record Delivery(Outcome outcome, String error) {

    static final Delivery SENT = new Delivery(Outcome.SENT, "");

    public enum Outcome {
        SENT,
        /** Nobody got the letter, and another attempt would end the same way. */
        REFUSED,
        /** The letter is not to blame: the server is away or busy, or did not accept the sign-in. */
        TRY_LATER
    }
}
