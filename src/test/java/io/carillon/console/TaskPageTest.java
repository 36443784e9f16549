package io.carillon.console;

import static io.carillon.testing.ApiClient.json;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class TaskPageTest extends Journey {
    @Test
    void tasksAreCountedSearchedCancelledAndRerun() {
        startNode("");
        node.executor("shop");
        long job = api.createJob("shop", "expire", "handler: fail, tasks: {concurrency: 50}");
        String tasks = "jobs/" + job + "/tasks";
        api.post(tasks, List.of(json("key: order/1, in: 1h"), json("key: order/2, in: 2h"), json("key: late, in: 0s")))
                .expect(200);
        api.trigger(job, "at: '2090-01-01T00:00:00Z'");
        api.awaitRuns("state=failed&job=" + job, 1);
        signIn("admin");
        open("/jobs/" + job + "?tab=tasks", "expire");
        browser.awaitText("main", "order/1", "order/2", "Triggers for later", "Due and not started", "50 at once");

        browser.type("prefix", "order/2");
        browser.eventually(() -> assertThat(browser.text("main")).doesNotContain("order/1"));
        browser.click("Cancel task");
        browser.confirm("Cancel task");
        assertThat(api.get(tasks + "/order%2F2").json().getString("state")).isEqualTo("cancelled");

        open("/jobs/" + job + "?tab=tasks&state=failed", "expire");
        browser.awaitText("table", "late", "Failed");
        browser.click("Run failed tasks again");
        browser.confirm("Run again");
        api.awaitRuns("state=failed&job=" + job, 2);
    }
}
