package io.carillon.access.user;

import static java.nio.charset.StandardCharsets.UTF_8;

import at.favre.lib.crypto.bcrypt.BCrypt;
import io.carillon.input.InvalidInput;
import io.carillon.input.Phrase;
import io.carillon.input.Words;
import io.carillon.platform.auth.Secrets;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.text.Normalizer;
import java.util.HexFormat;
import java.util.Locale;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/**
 * Stored passwords, as {@code scheme:bcrypt}. Bcrypt reads only 72 bytes, so it is always given a digest of the password,
 * and the scheme says which. Hashing and matching block for about a tenth of a second.
 */
final class PasswordHash {
    private enum Scheme {
        /** Keyed, so that plain digests leaked from other sites cannot be tried in place of passwords. */
        HMAC,
        /** Imported from XXL-JOB up to 3.1. */
        MD5,
        /** Imported from XXL-JOB 3.2 and later. */
        SHA256
    }

    private static final int COST = 10;
    private static final int MD5_DIGITS = 32;
    private static final SecretKeySpec KEY = new SecretKeySpec("Carillon password".getBytes(UTF_8), "HmacSHA256");

    private PasswordHash() {}

    static String of(String password) {
        return stored(Scheme.HMAC, digest(Scheme.HMAC, password));
    }

    static String wrapping(String hexDigest) {
        if (!hexDigest.matches("\\p{XDigit}{32}|\\p{XDigit}{64}")) {
            throw new InvalidInput("password", Phrase.of("access.digest"));
        }
        return stored(
                hexDigest.length() == MD5_DIGITS ? Scheme.MD5 : Scheme.SHA256, hexDigest.toLowerCase(Locale.ROOT));
    }

    /** With nothing stored it takes just as long, so the time tells nothing about who exists. */
    static boolean matches(String password, @Nullable String stored) {
        if (stored == null) {
            of(password);
            return false;
        }
        String[] parts = stored.split(":", 2);
        return BCrypt.verifyer()
                .verify(digest(Words.parse(Scheme.class, parts[0]), password).toCharArray(), parts[1])
                .verified;
    }

    static boolean isImported(String stored) {
        return !stored.startsWith(Words.of(Scheme.HMAC));
    }

    private static String stored(Scheme scheme, String digest) {
        return Words.of(scheme) + ":" + BCrypt.withDefaults().hashToString(COST, digest.toCharArray());
    }

    private static String digest(Scheme scheme, String password) {
        try {
            return switch (scheme) {
                case HMAC -> HexFormat.of().formatHex(keyed(password));
                case MD5 ->
                    HexFormat.of().formatHex(MessageDigest.getInstance("MD5").digest(password.getBytes(UTF_8)));
                case SHA256 -> Secrets.hash(password);
            };
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Keyboards differ in whether they compose accents. */
    private static byte[] keyed(String password) throws GeneralSecurityException {
        Mac mac = Mac.getInstance(KEY.getAlgorithm());
        mac.init(KEY);
        return mac.doFinal(Normalizer.normalize(password, Normalizer.Form.NFC).getBytes(UTF_8));
    }
}
