package io.github.cameletl.script.dotnet;

/** A server cannot be used. A script may catch this; if none does, the run fails, since the row is not at fault. */
final class Outage extends RuntimeException {

    private static final long serialVersionUID = 1;

    Outage(String message) {
        super(message);
    }
}
