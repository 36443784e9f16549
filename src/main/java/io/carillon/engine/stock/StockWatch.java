package io.carillon.engine.stock;

import io.carillon.core.group.ExecutorClient;
import io.carillon.core.run.Outcome;
import io.carillon.core.run.RunState;
import io.carillon.engine.port.Time;
import io.carillon.engine.port.Transport;
import io.carillon.input.Phrase;
import io.carillon.protocol.JobRef;
import io.carillon.protocol.Wire;
import org.jspecify.annotations.Nullable;

/**
 * Follows one run on a stock XXL-JOB executor, which can only say whether it has any run of a job. If it has none, and no
 * result follows, the run never arrived or the executor restarted under it. It is never sent again.
 */
public final class StockWatch {
    private static final long CHECK_EVERY_MS = 3000;
    private static final long RESULT_WAIT_MS = 9000;

    /** A result that no node took is resent from the executor's disk every 30 s, and a takeover suggests such a gap. */
    private static final long SPOOLED_RESULT_WAIT_MS = 40_000;

    private final SentRun run;
    private final Transport transport;
    private final Time time;
    private boolean stopDelivered;
    private boolean checking;
    private long checkedAt;
    private @Nullable Long idleSince;

    public StockWatch(SentRun run, Transport transport, Time time) {
        this.run = run;
        this.transport = transport;
        this.time = time;
        checkedAt = run.sentAt();
    }

    /** Called once a second while the run is out, and at once when it is inherited, in doubt or asked to stop. */
    public void attend() {
        if (run.isStopping() && !stopDelivered) {
            stopDelivered = true;
            transport
                    .call(run.executor(), Wire.KILL, new JobRef(run.row().jobId()).toJson(), ExecutorClient.SHORT)
                    .compose(ExecutorClient::accepted)
                    .onFailure(failure -> stopDelivered = false);
        }
        if (!checking && time.ticks() - checkedAt >= CHECK_EVERY_MS) {
            checking = true;
            run.isExecutorIdle().onSuccess(this::checked);
        }
    }

    private void checked(boolean idle) {
        long now = time.ticks();
        checkedAt = now;
        checking = false;
        if (!idle || idleSince == null) {
            idleSince = idle ? now : null;
        } else if (now - idleSince >= (run.isInherited() ? SPOOLED_RESULT_WAIT_MS : RESULT_WAIT_MS)) {
            String address = run.executor().address();
            Phrase reason = run.isConfirmed() && !run.isInherited()
                    ? Phrase.of("dispatch.stockRestarted", address)
                    : Phrase.of("dispatch.stockUnconfirmed", address);
            run.end(Outcome.of(run.row(), RunState.LOST, reason));
        }
    }
}
