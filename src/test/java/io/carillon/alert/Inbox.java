package io.carillon.alert;

import static io.carillon.testing.ApiClient.await;
import static io.carillon.testing.ApiClient.json;

import io.carillon.testing.ApiClient;
import io.carillon.testing.ApiReply;
import io.carillon.testing.Receiver;
import io.vertx.core.json.JsonObject;
import java.util.List;

/** A webhook channel, and what has come through it. */
record Inbox(Receiver receiver, String name) {
    static Inbox open(ApiClient api, Receiver receiver, String name) {
        api.post(
                        "alert-channels",
                        json("type: webhook, interval: 1s").put("name", name).put("url", receiver.url("/" + name)))
                .expect(201);
        return new Inbox(receiver, name);
    }

    List<JsonObject> messages() {
        return receiver.at("/" + name).stream()
                .map(request -> request.json().getJsonObject("data"))
                .toList();
    }

    List<JsonObject> news() {
        return messages().stream()
                .flatMap(message -> ApiReply.objects(message.getJsonArray("alerts")).stream())
                .toList();
    }

    /** Waits for news such as {@code failure opened}. */
    JsonObject awaitNews(String kindAndChange) {
        return await(
                        () -> news().stream()
                                .filter(news ->
                                        kindAndChange.equals(news.getString("kind") + " " + news.getString("change")))
                                .findFirst(),
                        found -> found.isPresent())
                .orElseThrow();
    }
}
