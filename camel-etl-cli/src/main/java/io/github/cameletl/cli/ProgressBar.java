package io.github.cameletl.cli;

import io.github.cameletl.engine.RunEvent;
import org.jspecify.annotations.Nullable;

/** One line that follows a run, on a terminal only. It fits 80 columns, as a line that wraps cannot be redrawn. */
final class ProgressBar {
    private static final int WIDTH = 16;
    private static final int MAX_LINE = 79;
    private static final long REDRAW_NANOS = 100_000_000;

    private final Terminal terminal;
    private long drawn;

    /** The rate counts from the first window seen, since a resumed run starts with rows that it did not read. */
    private RunEvent.@Nullable Progress first;

    private long firstNanos;

    ProgressBar(Terminal terminal) {
        this.terminal = terminal;
    }

    void start() {
        first = null;
    }

    void show(RunEvent.Progress progress) {
        if (!terminal.isInteractive()) {
            return;
        }
        long now = System.nanoTime();
        if (first == null) {
            first = progress;
            firstNanos = now;
        } else if (now - drawn < REDRAW_NANOS) {
            return;
        }
        drawn = now;
        String line = line(first, progress, (now - firstNanos) / 1e9);
        terminal.status(line.substring(0, Math.min(line.length(), MAX_LINE)));
    }

    static String line(RunEvent.Progress first, RunEvent.Progress now, double seconds) {
        StringBuilder line = new StringBuilder();
        double share = Math.min(now.progress(), 1);
        if (share >= 0) {
            int done = (int) (share * WIDTH);
            line.append("█".repeat(done)).append("░".repeat(WIDTH - done));
            line.append(' ').append((int) (share * 100)).append("%  ");
        }
        line.append(Figures.count(now.counts().read())).append(" rows");
        if (now.counts().rejected() > 0) {
            line.append(", ").append(Figures.count(now.counts().rejected())).append(" rejected");
        }
        if (seconds > 0) {
            long rate =
                    Math.round((double) (now.counts().read() - first.counts().read()) / seconds);
            line.append("  ").append(Figures.count(rate)).append("/s");
            if (share > first.progress() && first.progress() >= 0) {
                long left = (long) Math.ceil(seconds * (1 - share) / (share - first.progress()));
                line.append("  ").append(Figures.clock(left)).append(" left");
            }
        }
        return line.toString();
    }
}
