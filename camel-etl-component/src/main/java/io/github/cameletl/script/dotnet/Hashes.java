package io.github.cameletl.script.dotnet;

import io.github.cameletl.job.EtlException;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.Map;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/** Digests, keyed digests and random bytes. */
final class Hashes {

    private static final SecureRandom RANDOM = new SecureRandom();

    private Hashes() {}

    static Map<String, Call.Target> targets() {
        return Map.of(
                "hash", call -> hash(call.text(0), call.bytes(1), call.optional(2, byte[].class)), "random", call -> {
                    byte[] bytes = new byte[(int) call.number(0)];
                    RANDOM.nextBytes(bytes);
                    return bytes;
                });
    }

    private static byte[] hash(String algorithm, byte[] data, byte @Nullable [] key) {
        try {
            if (key == null) {
                return MessageDigest.getInstance(algorithm.replace("SHA", "SHA-"))
                        .digest(data);
            }
            Mac mac = Mac.getInstance("Hmac" + algorithm);
            // The JDK refuses an empty key. HMAC pads keys with zeros, so one zero is the same key.
            mac.init(new SecretKeySpec(key.length == 0 ? new byte[1] : key, mac.getAlgorithm()));
            return mac.doFinal(data);
        } catch (GeneralSecurityException e) {
            throw new EtlException("This JVM does not offer " + algorithm + ".", e);
        }
    }
}
