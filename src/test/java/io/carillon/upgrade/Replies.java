package io.carillon.upgrade;

import static org.assertj.core.api.Assertions.assertThat;

import io.carillon.testing.ApiClient;
import io.carillon.testing.ApiReply;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;

/** What a version answered about its data. A later one must say as much, and may add fields and list items. */
final class Replies {
    /** These follow the clock or the running processes, or are wording that is not stored. */
    private static final Set<String> PASSING = Set.of(
            "nextFireAt",
            "lastResult",
            "recentRuns",
            "scheduleDescription",
            "executors",
            "lastUsedAt",
            "lastSentAt",
            "pending",
            "next");

    private Replies() {}

    static JsonObject record(ApiClient api, List<String> paths) {
        var replies = new JsonObject();
        paths.forEach(
                path -> replies.put(path, lasting(api.get(path).expect(200).json())));
        return replies;
    }

    static void check(ApiClient api, JsonObject saved) {
        for (String path : saved.fieldNames()) {
            JsonObject then = saved.getJsonObject(path);
            ApiReply now = api.get(path).expect(200);
            List<JsonObject> wanted =
                    then.containsKey("items") ? ApiReply.objects(then.getJsonArray("items")) : List.of(then);
            List<JsonObject> found = then.containsKey("items") ? now.items() : List.of(now.json());
            assertThat(wanted).as("what was saved of " + path).isNotEmpty();
            for (JsonObject item : wanted) {
                if (path.startsWith("alert-deliveries")) {
                    // Unlike a group's, a delivery's title is worded when it is read.
                    item.remove("title");
                }
                assertThat(found).as("%s had %s", path, item).anyMatch(each -> covers(each, item));
            }
        }
    }

    private static Object lasting(Object value) {
        if (value instanceof JsonObject object) {
            var kept = new JsonObject();
            object.fieldNames().stream()
                    .filter(name -> !PASSING.contains(name))
                    .forEach(name -> kept.put(name, lasting(object.getValue(name))));
            return kept;
        }
        return value instanceof JsonArray array
                ? new JsonArray(array.stream().map(Replies::lasting).toList())
                : value;
    }

    private static boolean covers(Object now, Object then) {
        if (now instanceof JsonObject object && then instanceof JsonObject old) {
            return old.fieldNames().stream().allMatch(name -> covers(object.getValue(name), old.getValue(name)));
        }
        if (now instanceof JsonArray array && then instanceof JsonArray old) {
            return array.size() == old.size()
                    && IntStream.range(0, old.size()).allMatch(i -> covers(array.getValue(i), old.getValue(i)));
        }
        return Objects.equals(now, then);
    }
}
