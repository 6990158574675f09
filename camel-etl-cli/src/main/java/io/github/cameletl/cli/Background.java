package io.github.cameletl.cli;

/** Work that overlaps the command's own and never keeps the process alive. */
final class Background {
    private Background() {}

    static Thread run(String name, Runnable work) {
        Thread thread = new Thread(work, "etl-" + name);
        thread.setDaemon(true);
        thread.start();
        return thread;
    }
}
