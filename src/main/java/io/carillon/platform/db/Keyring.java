package io.carillon.platform.db;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.crypto.tink.DeterministicAead;
import com.google.crypto.tink.subtle.AesSiv;
import com.google.crypto.tink.subtle.Hkdf;
import java.security.GeneralSecurityException;
import java.util.Base64;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Seals the secrets that a node stores, with AES-SIV. That cipher gives equal texts for equal secrets, so SQL can still
 * compare tokens. Safe to share between verticles.
 */
public final class Keyring {
    /** The id of no key, under which secrets are stored readable. */
    public static final String NO_KEY = "";

    /** Not ASCII, so that no token or URL is taken for a sealed one. */
    private static final String MARK = "§aes-siv:";

    private static final int KEY_BYTES = 64;
    private static final int ID_BYTES = 6;
    private static final byte[] NOTHING = new byte[0];

    private final Map<String, DeterministicAead> ciphers = new HashMap<>();
    private final String wanted;
    private volatile String inUse = NO_KEY;

    /** {@code previous} only opens, until everything has been sealed with {@code key}. */
    public Keyring(@Nullable String key, @Nullable String previous) {
        wanted = key == null ? NO_KEY : add(key);
        if (previous != null) {
            add(previous);
        }
    }

    /** The id of the key that this node was given. */
    public String wanted() {
        return wanted;
    }

    public boolean isEmpty() {
        return ciphers.isEmpty();
    }

    /** Seals with this key from now on. False if it is not on the ring. */
    public boolean use(String id) {
        boolean known = id.equals(NO_KEY) || ciphers.containsKey(id);
        if (known) {
            inUse = id;
        }
        return known;
    }

    public String seal(String secret) {
        String id = inUse;
        DeterministicAead cipher = ciphers.get(id);
        try {
            return cipher == null
                    ? secret
                    : MARK + id + ":"
                            + Base64.getEncoder()
                                    .encodeToString(cipher.encryptDeterministically(secret.getBytes(UTF_8), NOTHING));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Takes a readable secret too. Throws if its key is not on the ring, or if it has been altered. */
    public String open(String stored) {
        int colon = stored.lastIndexOf(':');
        if (!stored.startsWith(MARK) || colon < MARK.length()) {
            return stored;
        }
        DeterministicAead cipher = ciphers.get(stored.substring(MARK.length(), colon));
        if (cipher == null) {
            throw new IllegalStateException(
                    "A stored secret is encrypted with a key that this node lacks; restart it with that CARILLON_ENCRYPTION_KEY");
        }
        try {
            byte[] sealed = Base64.getDecoder().decode(stored.substring(colon + 1));
            return new String(cipher.decryptDeterministically(sealed, NOTHING), UTF_8);
        } catch (GeneralSecurityException | IllegalArgumentException e) {
            throw new IllegalStateException("A stored secret has been altered since it was encrypted", e);
        }
    }

    /** How all that is sealed from now on begins; or, with no key in use, how nothing begins. */
    public String mark() {
        String id = inUse;
        return id.equals(NO_KEY) ? MARK : MARK + id + ":";
    }

    public boolean seals() {
        return !inUse.equals(NO_KEY);
    }

    private String add(String key) {
        try {
            String id = HexFormat.of().formatHex(derive(key, "carillon key id", ID_BYTES));
            ciphers.put(id, new AesSiv(derive(key, "carillon stored secrets", KEY_BYTES)));
            return id;
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    private static byte[] derive(String key, String purpose, int bytes) throws GeneralSecurityException {
        return Hkdf.computeHkdf("HmacSha256", key.getBytes(UTF_8), NOTHING, purpose.getBytes(UTF_8), bytes);
    }
}
