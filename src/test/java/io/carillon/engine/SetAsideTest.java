package io.carillon.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import org.junit.jupiter.api.Test;

/** A database trigger stands in for a fault in the program that only one job's runs meet. */
class SetAsideTest extends EngineCase {
    @Test
    void aRunWhoseRouteCannotBeWrittenFailsOnRecordAndCostsNoReload() {
        long poisoned = job("handler: note");
        long healthy = job("handler: note, overlap: allow");
        throwOn("update", "new.route > old.route and new.job_id = " + poisoned);
        long epochs = epochs();
        String together = "at: '" + Instant.now().plusMillis(500) + "'";
        long before = api.trigger(healthy, together);
        long run = api.trigger(poisoned, together);
        long after = api.trigger(healthy, together);
        assertThat(awaitRun(run, "failed").getString("message")).contains("Set aside", "planted");
        awaitRun(before, "succeeded");
        awaitRun(after, "succeeded");
        assertThat(probe.of(poisoned)).isEmpty();
        assertThat(epochs()).isEqualTo(epochs);
    }

    @Test
    void aResultWhoseSequelThrowsIsStoredWithoutItAndHoldsUpNoOther() {
        long poisoned = job("handler: flaky, shards: 2, retry: {max: 1, backoff: 0s}");
        throwOn("insert", "new.attempt > 1 and new.job_id = " + poisoned);
        assertThat(runsOf(api.trigger(poisoned), "failed"))
                .satisfiesExactlyInAnyOrder(
                        run -> assertThat(run.getString("state")).isEqualTo("succeeded"),
                        run -> assertThat(run.getString("message")).contains("It ended as failed", "planted"));
        probe.await(poisoned, 2);
        api.trigger(poisoned);
        probe.await(poisoned, 4);
    }

    private void throwOn(String event, String condition) {
        node.database()
                .execute(
                        "create or replace function planted() returns trigger language plpgsql as 'begin raise ''planted''; end'");
        node.database()
                .execute(
                        "create trigger planted_%1$s before %1$s on live_run for each row when (%2$s) execute function planted()"
                                .formatted(event, condition));
    }

    private long epochs() {
        return node.database().number("select sum(epoch)::bigint from slice");
    }
}
