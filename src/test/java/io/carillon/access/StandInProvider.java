package io.carillon.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.carillon.platform.auth.Secrets;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServer;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.net.URLDecoder;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.MessageDigest;
import java.security.Signature;
import java.security.interfaces.RSAPublicKey;
import java.time.Instant;
import java.util.Base64;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** An OpenID provider on loopback that signs in whomever a test names, and can be made to issue bad tokens. */
public final class StandInProvider implements AutoCloseable {
    private static final Base64.Encoder BASE64 = Base64.getUrlEncoder().withoutPadding();

    private record Grant(String challenge, JsonObject claims) {}

    private final Vertx vertx = Vertx.vertx();
    private final Map<String, Grant> grants = new ConcurrentHashMap<>();
    private final HttpServer server = vertx.createHttpServer()
            .requestHandler(
                    request -> request.setExpectMultipart(request.method().equals(HttpMethod.POST))
                            .body()
                            .onSuccess(body -> answer(request)))
            .listen(0, "127.0.0.1")
            .await();
    private volatile KeyPair published = newKey();
    private volatile KeyPair signing = published;
    private volatile JsonObject person = new JsonObject();
    private volatile String logout = "";
    private volatile String prompt = "";
    private volatile String credentials = "";

    public String issuer() {
        return "http://127.0.0.1:" + server.actualPort();
    }

    /** The claims of the next ID tokens, over the usual ones. */
    public void signsIn(JsonObject claims) {
        person = claims;
    }

    /** The query of the last logout. */
    public String logout() {
        return logout;
    }

    /** What the last sign-in asked the provider to ask. */
    public String prompt() {
        return prompt;
    }

    /** The id and secret that came with the last code, read as RFC 6749 says. */
    String credentials() {
        return credentials;
    }

    void rotateKey() {
        published = newKey();
        signing = published;
    }

    /** With null, tokens say that they need no signature. */
    void signWith(KeyPair key) {
        signing = key;
    }

    static KeyPair newKey() {
        try {
            KeyPairGenerator generator = KeyPairGenerator.getInstance("RSA");
            generator.initialize(2048);
            return generator.generateKeyPair();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public void close() {
        vertx.close().await();
    }

    private void answer(HttpServerRequest request) {
        switch (request.path()) {
            case "/.well-known/openid-configuration" ->
                reply(
                        request,
                        JsonObject.of(
                                "issuer",
                                issuer(),
                                "authorization_endpoint",
                                issuer() + "/auth",
                                "token_endpoint",
                                issuer() + "/token",
                                "jwks_uri",
                                issuer() + "/keys",
                                "end_session_endpoint",
                                issuer() + "/logout"));
            case "/keys" ->
                reply(
                        request,
                        JsonObject.of(
                                "keys",
                                JsonArray.of(JsonObject.of(
                                        "kty",
                                        "RSA",
                                        "alg",
                                        "RS256",
                                        "use",
                                        "sig",
                                        "kid",
                                        keyId(),
                                        "e",
                                        "AQAB",
                                        "n",
                                        BASE64.encodeToString(((RSAPublicKey) published.getPublic())
                                                .getModulus()
                                                .toByteArray())))));
            case "/auth" -> authorize(request);
            case "/token" -> redeem(request);
            default -> {
                logout = request.query();
                redirect(request, request.getParam("post_logout_redirect_uri", "/"));
            }
        }
    }

    private void authorize(HttpServerRequest request) {
        prompt = request.getParam("prompt", "");
        String code = Secrets.newToken();
        JsonObject claims = JsonObject.of(
                "iss",
                issuer(),
                "aud",
                request.getParam("client_id"),
                "nonce",
                request.getParam("nonce"),
                "exp",
                Instant.now().getEpochSecond() + 300);
        grants.put(code, new Grant(request.getParam("code_challenge"), claims.mergeIn(person)));
        redirect(request, request.getParam("redirect_uri") + "?code=" + code + "&state=" + request.getParam("state"));
    }

    private void redeem(HttpServerRequest request) {
        String basic = request.getHeader("Authorization");
        credentials = basic == null
                ? ""
                : URLDecoder.decode(
                        new String(Base64.getDecoder().decode(basic.substring("Basic ".length())), UTF_8), UTF_8);
        Grant grant = grants.remove(request.getFormAttribute("code"));
        try {
            byte[] proof = MessageDigest.getInstance("SHA-256")
                    .digest(request.getFormAttribute("code_verifier").getBytes(UTF_8));
            if (grant == null || !grant.challenge().equals(BASE64.encodeToString(proof))) {
                request.response().setStatusCode(400);
                reply(request, JsonObject.of("error", "invalid_grant"));
            } else {
                reply(
                        request,
                        JsonObject.of(
                                "access_token",
                                "opaque",
                                "token_type",
                                "Bearer",
                                "expires_in",
                                300,
                                "id_token",
                                token(grant.claims())));
            }
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    private String token(JsonObject claims) throws GeneralSecurityException {
        KeyPair key = signing;
        String signed =
                encode(JsonObject.of("alg", key == null ? "none" : "RS256", "kid", keyId())) + "." + encode(claims);
        if (key == null) {
            return signed + ".";
        }
        Signature signature = Signature.getInstance("SHA256withRSA");
        signature.initSign(key.getPrivate());
        signature.update(signed.getBytes(UTF_8));
        return signed + "." + BASE64.encodeToString(signature.sign());
    }

    private String keyId() {
        return String.valueOf(published.getPublic().hashCode());
    }

    private static String encode(JsonObject json) {
        return BASE64.encodeToString(json.toBuffer().getBytes());
    }

    private static void reply(HttpServerRequest request, JsonObject json) {
        request.response().putHeader("Content-Type", "application/json").end(json.encode());
    }

    private static void redirect(HttpServerRequest request, String url) {
        request.response().setStatusCode(302).putHeader("Location", url).end();
    }
}
