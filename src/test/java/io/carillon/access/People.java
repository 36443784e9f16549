package io.carillon.access;

import static io.carillon.testing.ApiClient.json;

import io.carillon.testing.ApiClient;
import io.carillon.testing.ApiReply;
import io.carillon.testing.TestNode;
import io.vertx.core.json.JsonObject;

/** Makes users and tokens, and logs in. */
final class People {
    static final String PASSWORD = "correct horse battery";

    private People() {}

    /** Rights are such as {@code roles: {billing: viewer}}. Gives the id. */
    static long create(TestNode node, String name, String rights) {
        return node.api()
                .post("users", json(rights).put("name", name).put("password", PASSWORD))
                .expect(201)
                .id();
    }

    static ApiReply attempt(ApiClient anonymous, String name, String password) {
        return anonymous.post("session", JsonObject.of("name", name, "password", password));
    }

    /** As a {@code Cookie} header has it. */
    static String cookie(ApiReply login) {
        return login.expect(200).header("Set-Cookie").split(";")[0];
    }

    static ApiClient logIn(TestNode node, String name) {
        return node.api(null).withHeader("Cookie", cookie(attempt(node.api(null), name, PASSWORD)));
    }

    static ApiClient createAndLogIn(TestNode node, String name, String rights) {
        create(node, name, rights);
        return logIn(node, name);
    }

    static JsonObject token(ApiClient maker, String fields) {
        return maker.post("tokens", json(fields)).expect(201).json();
    }
}
