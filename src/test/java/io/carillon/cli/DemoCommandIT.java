package io.carillon.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.carillon.testing.ApiClient;
import io.carillon.testing.CarillonProcess;
import io.vertx.core.json.JsonObject;
import org.junit.jupiter.api.Test;

class DemoCommandIT {
    @Test
    void showsRunsSucceedingAndItsTokenWorks() {
        try (CarillonProcess demo =
                CarillonProcess.command("demo", "--port", "0").start()) {
            String url = demo.awaitLine("running at (\\S+)/").group(1);
            ApiClient api =
                    new ApiClient(url, demo.awaitLine("API token: +(\\w+)").group(1));
            demo.awaitLine("succeeded +heartbeat");

            assertThat(api.get("groups").items())
                    .hasSize(2)
                    .allMatch(group -> group.getJsonArray("executors").size() == 1);
            assertThat(api.get("jobs").items()).hasSizeGreaterThan(5);
            JsonObject night = ApiClient.await(
                    () -> api.get("flow-runs?flow="
                                    + api.get("flows?name=night").items().get(0).getLong("id"))
                            .items()
                            .get(0),
                    run -> run.getJsonArray("steps")
                            .getJsonObject(5)
                            .getString("state")
                            .equals("succeeded"));
            assertThat(api.get("flow-runs/" + night.getLong("id"))
                            .json()
                            .getJsonArray("steps")
                            .getJsonObject(5)
                            .getString("message"))
                    .startsWith("At 3.45%: [\"north\",");
            demo.stop();
            assertThat(demo.output()).doesNotContain("ERROR", "Exception");
        }
    }
}
