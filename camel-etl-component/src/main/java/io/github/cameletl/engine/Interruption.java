package io.github.cameletl.engine;


/** Ends a run from inside a script: it was cancelled, or its time is up. */
final class Interruption extends RuntimeException {

    private static final long serialVersionUID = 1;

    final transient Ending ending;

    Interruption(Ending ending) {
        super(ending.reason(), null, false, false);
        this.ending = ending;
    }
}
