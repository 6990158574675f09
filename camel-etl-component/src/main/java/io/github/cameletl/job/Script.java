package io.github.cameletl.job;

/** Code that a job runs. */
public sealed interface Script {

    /**
     * JavaScript.
     *
     * @param origin the file that holds it, for messages
     * @param line the line of that file, from 1, on which it starts
     */
    record JavaScript(String text, String origin, int line) implements Script {}

    record Java(RowScript code) implements Script {}

    /** A {@link RowScript} in the Camel registry. */
    record Bean(String name) implements Script {}
}
