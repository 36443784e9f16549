package io.carillon.xxljob;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.carillon.testing.ApiClient;
import io.carillon.testing.ApiReply;
import io.vertx.core.json.JsonObject;
import java.net.URLEncoder;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Calls the management endpoints as a script written for XXL-JOB does. Fields are in YAML's flow style. */
final class OldClient {
    private ApiClient http;
    private String cookie = "";

    OldClient(String url) {
        http = new ApiClient(url, null).withHeader("Content-Type", "application/x-www-form-urlencoded");
    }

    static OldClient older(String url, String user, String password) {
        return loggedIn(url, "/xxl-job-admin/login", user, password);
    }

    static OldClient newer(String url, String user, String password) {
        return loggedIn(url, "/auth/doLogin", user, password);
    }

    private static OldClient loggedIn(String url, String path, String user, String password) {
        var client = new OldClient(url);
        assertThat(client.logIn(path, user, password).getInteger("code")).isEqualTo(200);
        return client;
    }

    JsonObject logIn(String path, String user, String password) {
        ApiReply reply = http.post(path, encode(Map.of("userName", user, "password", password, "ifRemember", "on")));
        if (reply.header("Set-Cookie") != null) {
            cookie = reply.header("Set-Cookie");
            http = http.withHeader("Cookie", cookie.split(";")[0]);
        }
        return reply.expect(200).json();
    }

    /** The whole {@code Set-Cookie} header of the login. */
    String cookie() {
        return cookie;
    }

    ApiClient http() {
        return http;
    }

    JsonObject post(String path, String fields) {
        return post(path, ApiClient.json(fields));
    }

    JsonObject post(String path, JsonObject fields) {
        return http.post(path, encode(fields.getMap())).expect(200).json();
    }

    /** Gives the payload. */
    <T> T ok(String path, String fields) {
        return ok(path, ApiClient.json(fields));
    }

    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
    <T> T ok(String path, JsonObject fields) {
        JsonObject reply = post(path, fields);
        assertThat(reply.getInteger("code")).as(reply.encode()).isEqualTo(200);
        return (T) reply.getValue("content");
    }

    /** Gives the message. */
    String refused(String path, String fields) {
        JsonObject reply = post(path, fields);
        assertThat(reply.getInteger("code")).as(reply.encode()).isEqualTo(500);
        return reply.getString("msg");
    }

    List<JsonObject> page(String path) {
        return page(path, "");
    }

    List<JsonObject> page(String path, String fields) {
        JsonObject reply = post(path, ApiClient.json("start: 0, length: 100").mergeIn(ApiClient.json(fields)));
        assertThat(reply.getJsonArray("data")).as(reply.encode()).isNotNull();
        return ApiReply.objects(reply.getJsonArray("data"));
    }

    private static String encode(Map<String, Object> fields) {
        return fields.entrySet().stream()
                .filter(field -> field.getValue() != null)
                .map(field -> URLEncoder.encode(field.getKey(), UTF_8) + "="
                        + URLEncoder.encode(field.getValue().toString(), UTF_8))
                .collect(Collectors.joining("&"));
    }
}
