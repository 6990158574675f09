package io.github.cameletl.benchmark.empty;

import org.apache.camel.main.Main;

/** Starts and stops Camel Main with no routes. */
public final class EmptyMain {

    private EmptyMain() {}

    public static void main(String[] args) {
        Main main = new Main();
        main.start();
        main.stop();
    }
}
