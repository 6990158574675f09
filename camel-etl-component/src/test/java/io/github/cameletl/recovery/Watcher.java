package io.github.cameletl.recovery;

import io.github.cameletl.EtlEvent;
import io.github.cameletl.engine.RunEvent;
import io.github.cameletl.job.EtlException;
import io.github.cameletl.testing.TestProject;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.apache.camel.CamelContext;
import org.apache.camel.spi.CamelEvent;
import org.apache.camel.support.EventNotifierSupport;

/** Acts on a run's events, on the run's own thread. */
final class Watcher extends EventNotifierSupport {

    private final Consumer<RunEvent> action;

    private Watcher(Consumer<RunEvent> action) {
        this.action = action;
    }

    static void on(CamelContext camel, Consumer<RunEvent> action) {
        Watcher watcher = new Watcher(action);
        camel.getManagementStrategy().addEventNotifier(watcher);
        watcher.start();
    }

    /** Acts once, when that many more windows have been decided. */
    static void afterWindow(TestProject project, int window, Step step) {
        AtomicInteger seen = new AtomicInteger();
        on(project.camel, event -> {
            if (event instanceof RunEvent.Progress && seen.incrementAndGet() == window) {
                try {
                    step.run();
                } catch (Exception e) {
                    // An exception would only be logged.
                    throw new AssertionError(e);
                }
            }
        });
    }

    /** Breaks the next run off after that many windows. */
    static void failAfter(TestProject project, int window) {
        afterWindow(project, window, () -> {
            throw new EtlException("broken off");
        });
    }

    @Override
    public void notify(CamelEvent event) {
        if (event instanceof EtlEvent own) {
            action.accept(own.getSource());
        }
    }

    interface Step {
        void run() throws Exception;
    }
}
