package io.github.cameletl.script.dotnet;

import com.jcraft.jsch.HostKey;
import com.jcraft.jsch.JSch;
import com.jcraft.jsch.JSchChangedHostKeyException;
import com.jcraft.jsch.JSchException;
import com.jcraft.jsch.JSchUnknownHostKeyException;
import com.jcraft.jsch.Session;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Prepares SSH sessions that trust only the host keys in the Files area's and the user's {@code known_hosts}. */
final class SshLogin {

    private static final String KNOWN_HOSTS = "known_hosts";

    private SshLogin() {}

    /** Takes the host, the port, the user, the password, the private key and its passphrase. Connects to nothing. */
    static Session prepare(Call call, Path files) {
        JSch ssh = new JSch();
        byte[] key = call.optional(4, byte[].class);
        if (key != null) {
            addKey(ssh, key, call.optional(5, String.class));
        }
        try {
            ssh.setKnownHosts(knownHosts(files));
            Session session = ssh.getSession(call.text(2), call.text(0), (int) call.number(1));
            String password = call.optional(3, String.class);
            if (password != null) {
                session.setPassword(password.getBytes(StandardCharsets.UTF_8));
            }
            session.setConfig("StrictHostKeyChecking", "yes");
            session.setConfig("PreferredAuthentications", "publickey,password,keyboard-interactive");
            session.setDaemonThread(true);
            return session;
        } catch (JSchException | IOException e) {
            throw Network.failed("Reading " + KNOWN_HOSTS, e);
        }
    }

    static Outage refusal(String what, Session session, JSchException e) {
        HostKey key = session.getHostKey();
        if (e instanceof JSchChangedHostKeyException) {
            return new Outage(what + " was refused: the server's key is not the one in " + KNOWN_HOSTS
                    + ". Its fingerprint is now " + key.getFingerPrint(new JSch())
                    + ". Replace the old line only if the server's owner confirms it.");
        } else if (e instanceof JSchUnknownHostKeyException) {
            return new Outage(what + " was refused: the server's key is unknown. If its owner confirms the fingerprint "
                    + key.getFingerPrint(new JSch()) + ", add this line to files/" + KNOWN_HOSTS + " beside the job: "
                    + key.getHost() + " " + key.getType() + " " + key.getKey());
        }
        return String.valueOf(e.getMessage()).startsWith("Auth ")
                ? new Outage(what + " was refused: check the user name and the password or key")
                : Network.failed(what, e);
    }

    private static void addKey(JSch ssh, byte[] key, @Nullable String passphrase) {
        try {
            ssh.addIdentity(
                    "script", key, null, passphrase == null ? null : passphrase.getBytes(StandardCharsets.UTF_8));
        } catch (JSchException e) {
            // The library's message may quote the key.
            throw new Outage(
                    "the private key cannot be read; give it in OpenSSH, PEM or PuTTY form, with its passphrase");
        }
    }

    private static InputStream knownHosts(Path files) throws IOException {
        ByteArrayOutputStream lines = new ByteArrayOutputStream();
        for (Path file :
                List.of(files.resolve(KNOWN_HOSTS), Path.of(System.getProperty("user.home"), ".ssh", KNOWN_HOSTS))) {
            if (Files.isReadable(file)) {
                Files.copy(file, lines);
                lines.write('\n');
            }
        }
        return new ByteArrayInputStream(lines.toByteArray());
    }
}
