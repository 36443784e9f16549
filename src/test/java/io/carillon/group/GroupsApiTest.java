package io.carillon.group;

import static io.carillon.testing.ApiClient.json;
import static org.assertj.core.api.Assertions.assertThat;

import io.carillon.platform.host.FreePort;
import io.carillon.protocol.Wire;
import io.carillon.server.config.Setting;
import io.carillon.testing.ApiClient;
import io.carillon.testing.TestNode;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GroupsApiTest {
    private static TestNode node;
    private static ApiClient api;

    @BeforeAll
    static void start() {
        node = TestNode.start();
        api = node.api();
    }

    @AfterAll
    static void stop() {
        node.close();
    }

    @Test
    void aGroupIsEditedAndDeletedOnlyWhenEmptyAndItsTokenIsShownOnce() {
        String token = api.createGroup("shop");
        api.post("groups", json("name: shop")).problem(409, "name");
        JsonObject group = api.get("groups/shop")
                .json()
                .mergeIn(json("allowedRanges: [127.0.0.1/8], alerts: {emails: [ops@example.com]}"));
        assertThat(api.put("groups/shop", group).expect(200).json().getJsonArray("allowedRanges"))
                .containsExactly("127.0.0.0/8");
        api.put("groups/shop", json("addresses: [nonsense]")).problem(400, "addresses[0]");
        assertThat(api.get("groups").text() + api.get("audit").text())
                .contains("127.0.0.0/8")
                .doesNotContain(token);

        long job = api.createJob("shop", "a", "handler: echo");
        api.delete("groups/shop").expect(409);
        api.delete("jobs/" + job).expect(204);
        api.delete("groups/shop").expect(204);
        api.get("groups/shop").expect(404);
    }

    @Test
    void thePreviousTokenWorksUntilItsGraceIsEnded() {
        String old = api.createGroup("rotating");
        String fresh = api.post("groups/rotating/token").expect(200).json().getString("token");
        assertThat(List.of(callback(old), callback(fresh))).containsExactly(200, 200);

        api.delete("groups/rotating/previous-token").expect(204);
        assertThat(List.of(callback(old), callback(fresh))).containsExactly(500, 200);
    }

    @Test
    void refusedRegistrationsSayHowToMendThemAndAreListed() {
        String token = api.createGroup("strict");
        String address = "http://127.0.0.1:" + FreePort.find() + "/";
        api.post("groups", json("name: weak, token: default_token")).problem(400, "token");

        assertThat(register("strict", address, "default_token").getString("msg"))
                .contains("allowWeakToken");
        assertThat(register("strict", address, "other").getString("msg")).startsWith(Wire.WRONG_TOKEN);
        assertThat(register("absent", address, token).getString("msg")).contains("no group");
        assertThat(register("strict", "127.0.0.1:1", token).getString("msg")).contains("2.1.2");
        assertThat(api.get("refused-registrations").items()).hasSize(3);

        assertThat(register("strict", address, token).getInteger("code")).isEqualTo(200);
        assertThat(api.get("refused-registrations").items()).hasSize(2);
        api.post("groups", json("name: weak, token: default_token, allowWeakToken: true"))
                .expect(201);
        assertThat(register("weak", address, "default_token").getInteger("code"))
                .isEqualTo(200);
        api.put("groups/weak", json("")).problem(400, "allowWeakToken");
    }

    @Test
    void aTokenReportsOnlyForTheGroupsThatHaveIt() {
        String stranger = api.createGroup("stranger");
        api.post("groups", json("name: first, token: shared")).expect(201);
        api.post("groups", json("name: second, token: shared")).expect(201);
        long fire = api.trigger(api.createJob("second", "a", "handler: echo"));
        List<JsonObject> result = List.of(json("handleCode: 500, logId: " + fire));

        executor(stranger).post("/api/callback", result).expect(200);
        assertThat(api.get("runs/" + fire).json().getString("state")).isIn("scheduled", "waiting");
        executor("shared").post("/api/callback", result).expect(200);
        assertThat(api.awaitFire(fire, "failed").getString("message")).isNotBlank();
    }

    @Test
    void theFirstStartMakesAnAdminTokenAndAZoneThatEveryNodeKeeps(@TempDir Path data) throws IOException {
        try (TestNode first = TestNode.start(Map.of(
                        Setting.ADMIN_TOKEN, "", Setting.DATA_DIR, data.toString(), Setting.ZONE, "Asia/Shanghai"));
                TestNode second = TestNode.on(
                        first.database(), Map.of(Setting.ADMIN_TOKEN, "", Setting.ZONE, "", Setting.HOLD, "true"))) {
            Path file = data.resolve("admin-token");
            ApiClient admin = second.api(Files.readString(file).strip());
            JsonObject cluster = admin.get("cluster").expect(200).json();

            assertThat(Files.getPosixFilePermissions(file))
                    .allMatch(permission -> permission.name().startsWith("OWNER"));
            assertThat(cluster.getString("zone")).isEqualTo("Asia/Shanghai");
            assertThat(cluster.getBoolean("held")).isTrue();
            assertThat(admin.post("cluster/release").json().getBoolean("held")).isFalse();
        }
    }

    private static ApiClient executor(String token) {
        return node.api(null).withHeader(Wire.TOKEN_HEADER, token);
    }

    private static int callback(String token) {
        return executor(token)
                .post("/xxl-job-admin/api/callback", "[]")
                .expect(200)
                .json()
                .getInteger("code");
    }

    private static JsonObject register(String group, String address, String token) {
        return executor(token)
                .post(
                        "/api/registry",
                        JsonObject.of("registryGroup", "EXECUTOR", "registryKey", group, "registryValue", address))
                .expect(200)
                .json();
    }
}
