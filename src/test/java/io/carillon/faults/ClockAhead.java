package io.carillon.faults;

import java.time.Instant;

/** The database's clock is a day ahead for 8 s. Once the jobs are paused it jumps again, and an operator confirms it. */
final class ClockAhead implements Scenario {
    private static final int DAY = 86_400;

    @Override
    public void inject(Trial trial) {
        trial.awaitDispatch();
        jump(trial);
        TrueClock.sleep(8000);
        trial.cluster.setDatabaseClock(0);
        trial.event("Corrected the clock");
        Cluster.await("the doubt to end", () -> aheadMs(trial) == 0);
        trial.demand(openAlerts(trial) == 0, "The alert was not resolved");
        TrueClock.sleep(3000);
    }

    @Override
    public void judge(Trial trial, Evidence evidence) {
        trial.demandAllRan(evidence);
        trial.demandLatenessWithin(5000);
        jump(trial);
        trial.cluster.api.call("POST", "/cluster/confirm-clock", null);
        TrueClock.sleep(1500);
        Instant shown = Instant.parse(trial.cluster.api.get("/cluster").getString("now"));
        trial.demand(
                shown.toEpochMilli() - TrueClock.now() > (DAY - 60) * 1000L && openAlerts(trial) == 0,
                "The confirmed clock is not believed");
    }

    private static void jump(Trial trial) {
        trial.cluster.setDatabaseClock(DAY);
        trial.event("The clock jumped a day ahead");
        Cluster.await("the jump to be doubted", () -> aheadMs(trial) > 0);
        trial.demand(openAlerts(trial) == 1, "The jump raised no alert");
    }

    private static long aheadMs(Trial trial) {
        return trial.cluster.api.get("/cluster").getLong("clockAheadMs");
    }

    private static long openAlerts(Trial trial) {
        return trial.cluster
                .database()
                .number("select count(*) from alert where kind = 'clock' and resolved_at is null");
    }
}
