package io.carillon.faults;

import io.vertx.core.json.JsonObject;

/** Another group's job of 1,000 shards hangs and is triggered 190 times, which is more runs than a node can hold. */
final class NoisyGroup implements Scenario {
    private static final String GROUP = "noisy";

    private Member executor;

    @Override
    public void join(Trial trial) {
        trial.cluster.api.call(
                "POST", "/groups", new JsonObject().put("name", GROUP).put("token", trial.cluster.token));
        executor = trial.cluster.executorOf(GROUP);
        executor.start();
        executor.process().awaitUrl();
    }

    @Override
    public void inject(Trial trial) {
        Api api = trial.cluster.api;
        JsonObject job = new JsonObject()
                .put("group", GROUP)
                // The harness does not wait for jobs whose names begin so.
                .put("name", "long-hang")
                .put("handler", JournalExecutor.HANDLER)
                .put("param", JournalExecutor.param(3_600_000, 0, Start.NO_KEY))
                .put("overlap", "queue")
                .put("shards", 1000);
        long id = new JsonObject(api.call("POST", "/jobs", job)).getLong("id");
        for (int i = 0; i < 190; i++) {
            api.attempt(api.nextNode(), "POST", "/jobs/" + id + "/trigger", "{}", 30_000);
        }
        long live = trial.cluster.database().number("select count(*) from live_run where job_id = ?", id);
        trial.verdict.require(live > 100_000, Finding.Rule.NOT_TESTED, "Only " + live + " runs were taken");
        trial.verdict.note(live + " live runs in the other group");
        TrueClock.sleep(trial.size.pick(30_000, 8000));
        api.call("DELETE", "/jobs/" + id, null);
        trial.event("Deleted the hanging job");
        executor.kill();
        TrueClock.sleep(5000);
    }

    @Override
    public void judge(Trial trial, Evidence evidence) {
        trial.demandAllRan(evidence);
        trial.demandLatenessWithin(5000);
    }
}
