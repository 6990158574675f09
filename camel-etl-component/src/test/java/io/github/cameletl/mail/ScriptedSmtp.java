package io.github.cameletl.mail;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;

/** A mail server on loopback that answers one command with a chosen reply, which GreenMail cannot do. */
final class ScriptedSmtp implements AutoCloseable {

    private final ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
    private final String command;
    private final String reply;

    /** In the reply, {@code $} stands for the command as it came. The empty reply is never sent. */
    ScriptedSmtp(String command, String reply) throws IOException {
        this.command = command;
        this.reply = reply;
        Thread thread = new Thread(this::serve);
        thread.setDaemon(true);
        thread.start();
    }

    String uri() {
        return "smtp://127.0.0.1:" + server.getLocalPort();
    }

    private void serve() {
        while (!server.isClosed()) {
            converse();
        }
    }

    private void converse() {
        try (Socket client = server.accept()) {
            BufferedReader in =
                    new BufferedReader(new InputStreamReader(client.getInputStream(), StandardCharsets.UTF_8));
            PrintStream out = new PrintStream(client.getOutputStream(), true, StandardCharsets.UTF_8);
            out.print("220 ready\r\n");
            boolean inData = false;
            for (String line = in.readLine(); line != null; line = in.readLine()) {
                if (!inData || line.equals(".")) {
                    String answer = line.startsWith(command) ? reply.replace("$", line) : usual(line);
                    out.print(answer.isEmpty() ? "" : answer + "\r\n");
                    inData = answer.startsWith("354");
                }
            }
        } catch (IOException closed) {
            // The client hung up, or the test is over.
        }
    }

    private static String usual(String line) {
        if (line.startsWith("EHLO")) {
            return "250-hello\r\n250 AUTH PLAIN";
        }
        return line.startsWith("AUTH") ? "235 ok" : line.equals("DATA") ? "354 go on" : "250 ok";
    }

    @Override
    public void close() throws IOException {
        server.close();
    }
}
