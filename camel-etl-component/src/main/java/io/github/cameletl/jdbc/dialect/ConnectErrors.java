package io.github.cameletl.jdbc.dialect;

import io.github.cameletl.jdbc.dialect.Failure.Blame;
import java.security.cert.CertificateException;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.util.Set;

/** Tells a database that is away for now from one that will never let us in. */
final class ConnectErrors {

    /** PostgreSQL stopping, starting or full; H2 out of reach or in use. */
    private static final Set<String> AWAY = Set.of("57P01", "57P02", "57P03", "53300", "90067", "90020");

    /** MariaDB full, for everyone or for this user, or stopping. */
    private static final Set<Integer> BUSY = Set.of(1040, 1203, 1226, 1053, 1927);

    private ConnectErrors() {}

    static Failure classify(SQLException failure) {
        SQLException origin = Failures.origin(failure);
        String message = Failures.message(origin);
        // DriverManager reports this with the state of a refused connection.
        if (message.startsWith("No suitable driver")) {
            return new Failure(
                    Blame.FATAL, null, "no JDBC driver accepts the URL; check it, and that the driver is installed");
        }
        // MariaDB's driver goes on to quote the part at fault, which may be a password.
        if (message.startsWith("error parsing url") || message.startsWith("Incorrect port value")) {
            return new Failure(Blame.FATAL, null, "the driver cannot parse the URL; check its host, port and options");
        }
        if (message.startsWith("[SQLITE_")) {
            return SqliteErrors.classify(failure);
        }
        boolean untrusted = Failures.chain(failure).stream().anyMatch(CertificateException.class::isInstance);
        return Failures.of(!untrusted && away(origin) ? Blame.TRANSIENT : Blame.FATAL, null, message);
    }

    /** Whether a SQL state says that the connection is lost. The server's refusal and a protocol error do not. */
    static boolean lost(String state) {
        return state.startsWith("08") && !state.equals("08004") && !state.equals("08P01");
    }

    private static boolean away(SQLException failure) {
        String state = Failures.state(failure);
        boolean poolExhausted = state.isEmpty() && failure instanceof SQLTransientConnectionException;
        return lost(state) || AWAY.contains(state) || BUSY.contains(failure.getErrorCode()) || poolExhausted;
    }
}
