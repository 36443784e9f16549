package io.carillon.engine.dispatch;

import io.carillon.core.group.ExecutorClient;
import io.carillon.core.run.RunState;
import io.carillon.protocol.JobRef;
import io.carillon.protocol.Wire;
import java.time.InstantSource;

/**
 * Follows a run on a stock XXL-JOB executor, which can only say whether it has any run of a job. If it has none, and no
 * result follows, the run never arrived or the executor restarted under it. It is never sent again.
 */
final class StockWatch {
    private static final long CHECK_EVERY_MS = 3000;
    private static final long RESULT_WAIT_MS = 9000;

    /** A result that no node took is resent from the executor's disk every 30 s, and a takeover suggests such a gap. */
    private static final long SPOOLED_RESULT_WAIT_MS = 40_000;

    private final Agenda agenda;
    private final ExecutorClient client;
    private final Probes probes;
    private final InstantSource clock;

    StockWatch(Agenda agenda, ExecutorClient client, Probes probes, InstantSource clock) {
        this.agenda = agenda;
        this.client = client;
        this.probes = probes;
        this.clock = clock;
    }

    void watch(ExecutorQueue station, Tracked tracked) {
        if (tracked.stopReason != null && !tracked.stopDelivered) {
            tracked.stopDelivered = true;
            client.call(station.executor, Wire.KILL, new JobRef(tracked.run.jobId()).toJson(), ExecutorClient.SHORT)
                    .compose(ExecutorClient::accepted)
                    .onFailure(failure -> tracked.stopDelivered = false);
        }
        long now = clock.millis();
        if (now - Math.max(tracked.since, tracked.idleCheckedAt) >= CHECK_EVERY_MS) {
            tracked.idleCheckedAt = Long.MAX_VALUE;
            probes.isIdle(station, tracked.run.jobId()).onSuccess(idle -> checked(station, tracked, idle));
        }
    }

    private void checked(ExecutorQueue station, Tracked tracked, boolean idle) {
        long now = clock.millis();
        tracked.idleCheckedAt = now;
        if (!idle || tracked.idleSince == 0) {
            tracked.idleSince = idle ? now : 0;
        } else if (tracked.phase.isOut()
                && now - tracked.idleSince >= (tracked.inherited ? SPOOLED_RESULT_WAIT_MS : RESULT_WAIT_MS)) {
            String what = tracked.phase == Phase.UNKNOWN || tracked.inherited
                    ? "The run's arrival was not confirmed"
                    : "The executor seems to have restarted";
            agenda.end(
                    tracked,
                    RunState.LOST,
                    what + ": " + station.executor.address() + " is not running the job, and gave no result");
        }
    }
}
