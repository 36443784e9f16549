package io.carillon.faults;

import io.vertx.core.json.JsonObject;
import java.util.Set;
import java.util.stream.Collectors;

/** The database's clock steps back an hour as a node dies, then a minute, and is corrected each time. */
final class ClockBack implements Scenario {
    private static final int LIMIT_MS = 5000;

    @Override
    public void inject(Trial trial) {
        Cluster cluster = trial.cluster;
        long began = TrueClock.now();
        Member victim = NodeKills.victim(trial);
        String label = victim.label();
        trial.awaitDispatch();
        cluster.setDatabaseClock(-3600);
        long killedAt = TrueClock.now();
        victim.kill();
        trial.event("Killed " + label + " as the clock stepped back an hour");
        Cluster.await("the takeover", () -> cluster.database().hasTakenOverFrom(label));
        long took = TrueClock.now() - killedAt;
        trial.verdict.require(took <= LIMIT_MS, Finding.Rule.LATE, "The takeover took " + took + " ms");
        trial.verdict.note("takeover in " + took + " ms");
        victim.start();
        cluster.awaitReady(victim);
        correct(trial);

        // Executors judge a message stale only by what they have forgotten, which takes them 30 to 40 s.
        TrueClock.sleepUntil(began + 38_000);
        cluster.setDatabaseClock(-60);
        TrueClock.sleep(1000);
        JsonObject job = new JsonObject()
                .put("group", Cluster.GROUP)
                .put("name", "made-meanwhile")
                .put("handler", JournalExecutor.HANDLER)
                .put("param", JournalExecutor.param(0, 0, Start.NO_KEY))
                .put("schedule", new JsonObject().put("every", "1s"));
        long id = new JsonObject(cluster.api.call("POST", "/jobs", job)).getLong("id");
        cluster.api.call("POST", "/jobs/" + id + "/trigger", "{}");
        trial.verdict.require(
                TrueClock.within(
                        LIMIT_MS,
                        () -> cluster.database()
                                        .number(
                                                "select count(distinct trigger) from run where job_id = ? and state = 'succeeded'",
                                                id)
                                == 2),
                Finding.Rule.LATE,
                "A new job and a trigger did not run at once");
        cluster.api.call("POST", "/jobs/" + id + "/pause", "{}");
        correct(trial);
    }

    @Override
    public void judge(Trial trial, Evidence evidence) {
        trial.demandAllRan(evidence, Recorded::isMisfire);
        // Triggers and children take their instants from the wrong clock, so only schedules show real lateness.
        Set<Long> scheduled = evidence.plans().stream()
                .filter(Plan::isScheduled)
                .map(Plan::id)
                .collect(Collectors.toSet());
        trial.verdict.worstLateness = evidence.starts().stream()
                .filter(start -> start.attempt() == 1 && scheduled.contains(start.jobId()))
                .mapToLong(start -> start.startedAt() - start.scheduledAt())
                .max()
                .orElse(0);
    }

    private static void correct(Trial trial) {
        trial.cluster.setDatabaseClock(0);
        trial.event("Corrected the clock");
        trial.awaitCatchUp();
    }
}
