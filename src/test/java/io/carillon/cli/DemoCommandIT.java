package io.carillon.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.carillon.testing.ApiClient;
import io.carillon.testing.CarillonProcess;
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
            demo.stop();
            assertThat(demo.output()).doesNotContain("ERROR", "Exception");
        }
    }
}
