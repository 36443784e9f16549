package io.carillon.testing;

import static org.assertj.core.api.Assertions.assertThat;

import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.stream.IntStream;

/** A reply of a node. */
public record ApiReply(HttpResponse<String> http) {
    public int status() {
        return http.statusCode();
    }

    public String text() {
        return http.body();
    }

    public String header(String name) {
        return http.headers().firstValue(name).orElse(null);
    }

    /** Fails, showing the body, unless it has this status. */
    public ApiReply expect(int status) {
        assertThat(status())
                .as("%s %s gave %s", http.request().method(), http.uri(), text())
                .isEqualTo(status);
        return this;
    }

    public JsonObject json() {
        return new JsonObject(text());
    }

    public long id() {
        return json().getLong("id");
    }

    /** The items of a page, or of a bare array. */
    public List<JsonObject> items() {
        assertThat(status()).as(text()).isLessThan(300);
        return objects(text().startsWith("[") ? new JsonArray(text()) : json().getJsonArray("items"));
    }

    /** Fails unless it is a problem with this status that names this field (null for none). Gives its detail. */
    public String problem(int status, String field) {
        assertThat(expect(status).json().getString("field")).as(text()).isEqualTo(field);
        return json().getString("detail");
    }

    public static List<JsonObject> objects(JsonArray array) {
        return IntStream.range(0, array.size()).mapToObj(array::getJsonObject).toList();
    }
}
