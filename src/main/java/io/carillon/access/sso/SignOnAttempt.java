package io.carillon.access.sso;

import io.carillon.platform.auth.Secrets;
import java.util.Base64;
import java.util.HexFormat;

/** One sign-in under way. The provider sees only hashes of the secret, which stays in the browser's cookie. */
record SignOnAttempt(String secret) {
    static SignOnAttempt begin() {
        return new SignOnAttempt(Secrets.newToken());
    }

    /** Named after the state, so that two tabs can sign in at once. */
    static String cookieName(String state) {
        return "carillon_oidc_" + Secrets.hash(state).substring(0, 12);
    }

    String state() {
        return Secrets.hash("state " + secret);
    }

    String nonce() {
        return Secrets.hash("nonce " + secret);
    }

    String verifier() {
        return Secrets.hash("verifier " + secret);
    }

    /** PKCE's method S256. */
    String challenge() {
        return Base64.getUrlEncoder()
                .withoutPadding()
                .encodeToString(HexFormat.of().parseHex(Secrets.hash(verifier())));
    }
}
