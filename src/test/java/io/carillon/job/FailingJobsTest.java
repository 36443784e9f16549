package io.carillon.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.carillon.engine.upkeep.UpkeepStore;
import io.carillon.testing.ApiClient;
import io.carillon.testing.ApiReply;
import io.carillon.testing.TestNode;
import io.vertx.core.json.JsonObject;
import org.junit.jupiter.api.Test;

class FailingJobsTest {
    @Test
    void onlyTheLastResultOfTheNewestHourMakesAJobFailing() {
        try (TestNode node = TestNode.start()) {
            ApiClient api = node.api();
            api.createGroup("g");
            api.createGroup("unused");
            jobWithHours(node, "recovered", "failed", "lost", "succeeded");
            jobWithHours(node, "relapsed", "failed", "succeeded", "timed_out");
            jobWithHours(node, "broken", "succeeded", "failed");
            api.delete("jobs/" + jobWithHours(node, "deleted", "failed")).expect(204);

            JsonObject attention = api.get("overview/attention").json();
            JsonObject failing = attention.getJsonObject("failing");

            assertThat(attention.getJsonArray("groupsWithoutExecutor")).containsExactly("g");
            assertThat(failing.getInteger("count")).isEqualTo(2);
            assertThat(ApiReply.objects(failing.getJsonArray("items")))
                    .extracting(
                            item -> item.getString("jobName"),
                            item -> item.getString("group"),
                            item -> item.getInteger("runId"))
                    .containsExactly(tuple("relapsed", "g", 3), tuple("broken", "g", 2));
            assertThat(api.get("jobs?state=failing").items())
                    .extracting(job -> job.getString("name"))
                    .containsExactly("relapsed", "broken");

            node.database().execute(UpkeepStore.FORGET_OLD_FAILURES);
            assertThat(node.database().number("select count(*) from job_hour where last_state is null"))
                    .isEqualTo(3);
            assertThat(api.get("overview/attention").json().getJsonObject("failing"))
                    .isEqualTo(failing);
        }
    }

    /** One state for each hour, oldest first. The runs are numbered from 1. */
    private static long jobWithHours(TestNode node, String name, String... states) {
        long job = node.api().createJob("g", name, "handler: h");
        node.database().execute("""
                insert into job_hour (job_id, hour, succeeded, failed, stopped, skipped, last_run_id, last_at, last_state)
                select ?, at, 0, 0, 0, 0, n, at, state
                from unnest(string_to_array(?, ',')) with ordinality s(state, n),
                     lateral (select date_trunc('hour', now()) + (n - 24) * interval '1 hour' as at) hours
                """, job, String.join(",", states));
        return job;
    }
}
