package io.carillon.platform.http;

import static org.assertj.core.api.Assertions.assertThat;

import io.carillon.core.job.JobSpec;
import io.carillon.testing.ApiClient;
import io.carillon.testing.ApiReply;
import io.carillon.testing.TestNode;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LargePagesTest {
    @Test
    void aPageOfLargeJobsEndsEarlyAndItsCursorLosesNone() {
        try (TestNode node = TestNode.start()) {
            ApiClient api = node.api();
            api.createGroup("g");
            String param = "x".repeat(JobSpec.MAX_PARAM);
            api.post(
                            "jobs",
                            IntStream.range(0, 100)
                                    .mapToObj(
                                            i -> Map.of("group", "g", "name", "j" + i, "handler", "h", "param", param))
                                    .toList())
                    .expect(201);
            ApiReply first = api.get("jobs?limit=1000");
            ApiReply rest = api.get("jobs?limit=1000&cursor=" + first.json().getString("next"));
            assertThat(first.items()).hasSize(64);
            assertThat(rest.items())
                    .hasSize(36)
                    .first()
                    .matches(job -> job.getString("name").equals("j64"));
            assertThat(rest.json().getString("next")).isNull();
        }
    }
}
