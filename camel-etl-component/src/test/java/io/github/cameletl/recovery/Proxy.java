package io.github.cameletl.recovery;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.cameletl.testing.Database;
import io.github.cameletl.testing.TestDatabase;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Stands on loopback between a job and its test database, and cuts the line at a chosen commit. */
final class Proxy implements AutoCloseable {

    private static final Pattern PORT = Pattern.compile("127\\.0\\.0\\.1:(\\d+)");

    private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}));
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final AtomicInteger commitsLeft = new AtomicInteger();
    private final String url;
    private volatile Cut cut = Cut.BEFORE;

    Proxy(TestDatabase db) throws IOException {
        Matcher target = PORT.matcher(db.url());
        assertThat(target.find()).isTrue();
        int port = Integer.parseInt(target.group(1));
        // Unprepared, PostgreSQL's commit can be told by its text.
        url = target.replaceFirst("127.0.0.1:" + listener.getLocalPort())
                + (db.kind() == Database.POSTGRESQL ? "&prepareThreshold=0" : "");
        start(() -> {
            while (!listener.isClosed()) {
                link(listener.accept(), new Socket(listener.getInetAddress(), port));
            }
        });
    }

    String url() {
        return url;
    }

    void cutAt(int commit, Cut how) {
        cut = how;
        commitsLeft.set(commit);
    }

    boolean hasCut() {
        return commitsLeft.get() <= 0;
    }

    private void link(Socket client, Socket server) throws IOException {
        client.setTcpNoDelay(true);
        server.setTcpNoDelay(true);
        start(() -> {
            try (client) {
                server.getInputStream().transferTo(client.getOutputStream());
            }
        });
        start(() -> {
            try (client) {
                forward(client, server);
            } finally {
                server.shutdownOutput();
            }
        });
    }

    private void forward(Socket client, Socket server) throws IOException, InterruptedException {
        byte[] buffer = new byte[1 << 16];
        for (int n; (n = client.getInputStream().read(buffer)) > 0; ) {
            String text = new String(buffer, 0, n, StandardCharsets.ISO_8859_1);
            if (text.contains("COMMIT") && !text.contains("COMMITTED") && commitsLeft.decrementAndGet() == 0) {
                client.close();
                Thread.sleep(cut == Cut.DELAYED ? 100 : 0);
                server.getOutputStream().write(buffer, 0, cut == Cut.BEFORE ? 0 : n);
                return;
            }
            server.getOutputStream().write(buffer, 0, n);
        }
    }

    private void start(Watcher.Step work) {
        threads.execute(() -> {
            try {
                work.run();
            } catch (Exception closed) {
                // One side has gone, which is how every line ends.
            }
        });
    }

    @Override
    public void close() throws IOException {
        listener.close();
        threads.shutdownNow();
    }

    enum Cut {
        /** The server never gets the commit. */
        BEFORE,
        /** The server commits, and its answer is lost. */
        AFTER,
        /** The commit reaches the server only when the client has connected again. */
        DELAYED
    }
}
