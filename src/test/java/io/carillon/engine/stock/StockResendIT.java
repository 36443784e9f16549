package io.carillon.engine.stock;

import static org.assertj.core.api.Assertions.assertThat;

import io.carillon.testing.StockExecutor;
import io.carillon.testing.TestDatabase;
import io.carillon.testing.TestNode;
import io.vertx.core.json.JsonObject;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** A node takes over runs that another had marked as sent to a real xxl-job-core, and never sent. */
@EnabledOnOs(OS.LINUX)
class StockResendIT {
    private static final String TOKEN = "one-token-for-all";

    @Test
    void onlyTheRunOfANodeThatHasGoneIsSentAgainAndNoJobWaits() throws Exception {
        Process dead = new ProcessBuilder("true").start();
        dead.waitFor();
        try (TestDatabase database = TestDatabase.create();
                TestNode first = TestNode.on(database, Map.of())) {
            first.api()
                    .post("groups", JsonObject.of("name", "billing", "token", TOKEN))
                    .expect(201);
            try (StockExecutor executor = StockExecutor.start("3.3.2", first.url(), "billing", TOKEN)) {
                long orphaned = first.api().createJob("billing", "orphaned", "handler: journal");
                long held = first.api().createJob("billing", "held", "handler: journal");
                first.api().awaitFire(first.api().trigger(orphaned), "succeeded");
                first.node().stop().await();
                markAsSent(database, 9001, orphaned, dead.pid());
                markAsSent(database, 9002, held, ProcessHandle.current().pid());

                // The executor knows only the first node, so these results can come from nowhere but its logs.
                try (TestNode second = TestNode.on(database, Map.of())) {
                    second.api().awaitFire(9001, "succeeded");
                    second.api().awaitFire(second.api().trigger(held), "succeeded");
                }
                assertThat(executor.journal().stream()
                                .filter(StockExecutor.Entry::start)
                                .map(StockExecutor.Entry::runId))
                        .containsOnlyOnce(9001L)
                        .doesNotContain(9002L);
            }
        }
    }

    private static void markAsSent(TestDatabase database, long run, long job, long pid) {
        NodeProcess here = NodeProcess.current("former", "http://127.0.0.1:1");
        String name = "node " + run;
        database.execute(
                "insert into node_process (name, node_id, url, machine, pid_space, pid) values (?, ?, ?, ?, ?, ?)",
                name,
                name,
                here.url(),
                here.machine(),
                here.pidSpace(),
                pid);
        database.execute("""
                insert into live_run (id, fire_id, job_id, group_id, scheduled_at, due_at, started_at, shard_index, shard_total, attempt,
                                      route, trigger, state, executor, instance, sent_by)
                select ?, ?, ?, group_id, now(), now(), now(), 0, 1, 1, 1, 'manual', 'running', address, instance, ? from executor
                """, run, run, job, name);
    }
}
