package io.github.cameletl.job;

/** Gives up on one part of a job file. It ends up among the {@link Problems}. */
final class Refusal extends RuntimeException {

    private static final long serialVersionUID = 1L;

    private final transient Place place;
    private final String reason;

    Refusal(Place place, String reason) {
        super(reason, null, false, false);
        this.place = place;
        this.reason = reason;
    }

    Place place() {
        return place;
    }

    String reason() {
        return reason;
    }
}
