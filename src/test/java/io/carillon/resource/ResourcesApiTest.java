package io.carillon.resource;

import static io.carillon.testing.ApiClient.await;
import static io.carillon.testing.ApiClient.json;
import static org.assertj.core.api.Assertions.assertThat;

import io.carillon.testing.ApiClient;
import io.carillon.testing.TestNode;
import io.vertx.core.json.JsonObject;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class ResourcesApiTest {
    private static TestNode node;
    private static ApiClient api;

    @BeforeAll
    static void start() {
        node = TestNode.start();
        api = node.api();
        api.createGroup("cards");
        node.executor("loans");
    }

    @AfterAll
    static void stop() {
        node.close();
    }

    @Test
    void savesAreCheckedAndAudited() {
        api.post("resources", json("name: 'a/b', limit: 1")).problem(400, "name");
        api.post("resources", json("name: core, limit: 0")).problem(400, "limit");
        JsonObject core =
                api.post("resources", json("name: core, limit: 2")).expect(201).json();
        api.post("resources", json("name: core, limit: 2")).problem(409, "name");

        api.put("resources/core", core.copy().put("limit", 3)).expect(200);
        api.put("resources/core", core.copy().put("limit", 4)).problem(409, "version");

        assertThat(api.post("jobs", json("group: cards, name: a, handler: echo, resources: [cor]"))
                        .problem(400, "resources"))
                .contains("core");
        api.post("jobs", json("group: cards, name: a, handler: echo, priority: 10"))
                .problem(400, "priority");
        long job = api.createJob("cards", "a", "handler: echo, resources: [core]");
        assertThat(api.delete("resources/core").problem(409, null)).contains("cards/a");
        api.delete("jobs/" + job).expect(204);
        api.delete("resources/core").expect(204);
        assertThat(api.get("audit?object=resource/core").items())
                .extracting(line -> line.getString("action"))
                .containsExactly("delete", "update", "create");
    }

    @Test
    void anotherGroupsUseIsNeitherShownNorChanged() {
        api.post("resources", json("name: ledger, limit: 1")).expect(201);
        long run = api.trigger(api.createJob("loans", "secret", "handler: sleep, param: '60000', resources: [ledger]"));
        ApiClient editor = node.api(api.post("tokens", json("name: cards, roles: {cards: editor}"))
                .expect(201)
                .json()
                .getString("token"));

        JsonObject seen = await(
                () -> editor.get("resources/ledger").json(),
                resource -> !resource.getJsonArray("holders").isEmpty());

        assertThat(seen.encode()).doesNotContain("secret", "loans");
        assertThat(editor.put("resources/ledger", json("limit: 9")).problem(403, null))
                .doesNotContain("secret");
        api.post("runs/" + run + "/kill");
    }

    @Test
    void aFileWithResourcesAndWindowsIsExportedAsItWasApplied() {
        JsonObject file = json("""
                groups: [{name: filed, maintenance: [{cron: '0 0 2 ? * SUN', duration: 2h, zone: UTC}]}], calendars: [],
                resources: [{name: mail, limit: 4}],
                jobs: [{group: filed, name: send, handler: echo, resources: [mail], priority: 2}], flows: []""");

        assertThat(api.post("apply?dryRun=true", file).expect(200).json().getLong("created"))
                .isEqualTo(3);
        api.get("resources/mail").expect(404);
        api.post("apply", file).expect(200);

        assertThat(api.get("export?format=json&group=filed").json()).isEqualTo(file);
        assertThat(api.post("apply", file).json().getLong("unchanged")).isEqualTo(3);
    }
}
