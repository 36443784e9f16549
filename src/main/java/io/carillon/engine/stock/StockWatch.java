package io.carillon.engine.stock;

import io.carillon.core.group.ExecutorClient;
import io.carillon.core.run.LiveRun;
import io.carillon.core.run.Outcome;
import io.carillon.core.run.RunState;
import io.carillon.engine.port.Time;
import io.carillon.engine.port.Transport;
import io.carillon.input.Phrase;
import io.carillon.protocol.JobRef;
import io.carillon.protocol.Reply;
import io.carillon.protocol.StockLogRequest;
import io.carillon.protocol.Wire;
import io.vertx.core.Future;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Follows one run on a stock XXL-JOB executor, which has no record of runs to ask. It can say whether it has any run of
 * a job, and it serves log files. Once it is idle and no result has come:
 *
 * <ul>
 *   <li>a result in the run's log is taken from there;
 *   <li>a run that provably never started, and never will, is sent again;
 *   <li>any other lets its job go on, and is {@code lost} if no result follows. Doubt never leads to a resend.
 * </ul>
 */
public final class StockWatch {
    private static final long CHECK_EVERY_MS = 3000;
    private static final long RESULT_WAIT_MS = 9000;

    /** A result that no node took is resent from the executor's disk every 30 s, and a takeover suggests such a gap. */
    private static final long SPOOLED_RESULT_WAIT_MS = 40_000;

    /** For an instant between taking a run off its queue and starting it, an executor looks idle. So it is asked twice. */
    private static final long SECOND_LOOK_MS = 250;

    private static final Logger LOG = LoggerFactory.getLogger(StockWatch.class);

    private final SentRun run;
    private final Transport transport;
    private final ResendEvidence evidence;
    private final Time time;
    private boolean checking;
    private long checkAt;
    private long lastRestInDoubt;
    private boolean stopTried;
    private boolean stopAccepted;
    private boolean arrivalInDoubt;

    /** Since when the job's turn is free. What the executor says of the job is then about later runs. */
    private @Nullable Long freeSince;

    private @Nullable Long noLogSince;

    public StockWatch(SentRun run, Transport transport, ResendEvidence evidence, Time time) {
        this.run = run;
        this.transport = transport;
        this.evidence = evidence;
        this.time = time;
        arrivalInDoubt = run.isInherited() || !run.isConfirmed();
        checkAt = run.sentAt() + (run.isInherited() ? 0 : CHECK_EVERY_MS);
    }

    /** Called once a second while the run is out, and at once when it is inherited, in doubt or asked to stop. */
    public void attend() {
        if (checking || !run.isOut() || (time.ticks() - checkAt < 0 && (stopTried || !run.isStopping()))) {
            return;
        }
        checking = true;
        check().onComplete(checked -> {
            checking = false;
            long rest = arrivalInDoubt ? restInDoubt() : CHECK_EVERY_MS;
            checkAt = time.ticks() + (run.isStopping() ? SECOND_LOOK_MS : rest);
            if (rest < CHECK_EVERY_MS) {
                time.after(rest, this::attend);
            }
            attend();
        });
    }

    /** A run that may never have arrived is getting late, and its executor may have been busy for only a moment. */
    private long restInDoubt() {
        lastRestInDoubt = Math.min(CHECK_EVERY_MS, Math.max(SECOND_LOOK_MS, 2 * lastRestInDoubt));
        return lastRestInDoubt;
    }

    /** One step at a time: a kill names only the job, so none may be under way when the next run gets its turn. */
    private Future<Void> check() {
        stopTried = run.isStopping();
        if (freeSince != null) {
            return judge();
        }
        return deliverStop().compose(delivered -> run.isExecutorIdle()).compose(idle -> idle ? judge() : doubtBusy());
    }

    private Future<?> deliverStop() {
        if (!stopTried || stopAccepted) {
            return Future.succeededFuture();
        }
        return transport
                .call(run.executor(), Wire.KILL, new JobRef(run.row().jobId()).toJson(), ExecutorClient.SHORT)
                .map(Reply::isOk)
                .otherwise(false)
                .onSuccess(accepted -> stopAccepted = accepted);
    }

    private Future<Void> judge() {
        return readLog(1).compose(log -> {
            arrivalInDoubt &= !log.served();
            Outcome logged = log.result(run.row());
            if (logged != null) {
                run.end(logged);
            } else if (stopAccepted || (stopTried && freeSince != null)) {
                // A handler that ignores the interrupt goes on, but its executor has let go of it. As when the executor
                // reports a kill, the failure of a run that was asked to stop is stored as killed, with the reason for
                // the stop.
                run.end(Outcome.of(run.row(), RunState.FAILED, Phrase.of("stock.killed")));
            } else {
                return (log.missing() && run.isInherited() ? provablyNeverStarted() : Future.succeededFuture(false))
                        .compose(this::resendOrWait);
            }
            return Future.succeededFuture();
        });
    }

    private Future<Void> resendOrWait(boolean neverStarted) {
        if (neverStarted) {
            LOG.info(
                    "Run {} never reached {}, and its node has gone, so it is sent again",
                    run.row().id(),
                    run.executor());
            run.neverStarted();
        } else if (freeSince == null) {
            return pause().compose(waited -> run.isExecutorIdle())
                    .onSuccess(this::freeTurnIf)
                    .mapEmpty();
        } else if (time.ticks() - freeSince >= (run.isInherited() ? SPOOLED_RESULT_WAIT_MS : RESULT_WAIT_MS)) {
            String address = run.executor().address();
            lose(
                    run.isConfirmed() && !run.isInherited()
                            ? Phrase.of("stock.restarted", address)
                            : Phrase.of("stock.unconfirmed", address));
        }
        return Future.succeededFuture();
    }

    private void freeTurnIf(boolean idle) {
        if (idle) {
            freeSince = time.ticks();
            run.freeTurn();
        }
    }

    /** Only looks that are taken after the sender has gone count, since until then it might still have sent the run. */
    private Future<Boolean> provablyNeverStarted() {
        return evidence.earlierRunIfSenderGone(run.row())
                .compose(earlier -> earlier.isEmpty()
                        ? Future.succeededFuture(false)
                        : isAbsent()
                                .compose(absent ->
                                        absent ? pause().compose(waited -> isAbsent()) : Future.succeededFuture(false))
                                .compose(absent -> absent ? keepsLogs(earlier.get()) : Future.succeededFuture(false)))
                .otherwise(false);
    }

    private Future<Boolean> isAbsent() {
        return run.isExecutorIdle()
                .compose(idle -> idle ? readLog(1).map(StockLog::missing) : Future.succeededFuture(false));
    }

    /** The earlier run's log, read last, shows that the executor's disk has survived, and that it makes a file for each start. */
    private Future<Boolean> keepsLogs(ResendEvidence.EarlierRun earlier) {
        return StockLog.read(transport, run.executor(), new StockLogRequest(earlier.id(), earlier.scheduledAt(), 1))
                .map(StockLog::showsStart);
    }

    /**
     * DotXxlJob says that it is busy for ever once a job has run. An executor gets one run of a job at a time, so one
     * that is busy and long has no file for this run is not busy with it. Asking past the log's end keeps this cheap.
     */
    private Future<Void> doubtBusy() {
        if (!arrivalInDoubt) {
            return Future.succeededFuture();
        }
        return readLog(Integer.MAX_VALUE)
                .map(log -> {
                    arrivalInDoubt = !log.served();
                    noLogSince = log.missing() ? Objects.requireNonNullElse(noLogSince, time.ticks()) : null;
                    if (noLogSince != null && time.ticks() - noLogSince >= RESULT_WAIT_MS) {
                        lose(Phrase.of("stock.noLog", run.executor().address()));
                    }
                    return log;
                })
                .mapEmpty();
    }

    private void lose(Phrase reason) {
        run.end(Outcome.of(run.row(), RunState.LOST, reason));
    }

    private Future<StockLog> readLog(int fromLine) {
        LiveRun row = run.row();
        return StockLog.read(
                transport,
                run.executor(),
                new StockLogRequest(row.id(), row.fire().scheduledAt().toEpochMilli(), fromLine));
    }

    private Future<Void> pause() {
        return Future.future(over -> time.after(SECOND_LOOK_MS, over::complete));
    }
}
