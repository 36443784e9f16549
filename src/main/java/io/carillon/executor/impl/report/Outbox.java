package io.carillon.executor.impl.report;

import io.carillon.executor.impl.Schedulers;
import io.carillon.executor.impl.VerticleLoop;
import io.carillon.executor.impl.run.ActiveRun;
import io.carillon.executor.impl.run.SeenRuns;
import io.carillon.protocol.Report;
import io.carillon.protocol.RunRef;
import io.carillon.protocol.RunResult;
import io.carillon.protocol.Wire;
import io.vertx.core.Future;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Sends results until a scheduler has stored them. Whatever gathers while requests are in flight makes the next batch.
 * While no node takes them they move to the spool, and if that is full they stay here.
 */
public final class Outbox {
    private static final Logger LOG = LoggerFactory.getLogger(Outbox.class);
    private static final int MAX_IN_FLIGHT = 2;
    private static final long RETRY_MS = 250;
    private static final long MAX_WEIGHT = 32 << 20;

    private final VerticleLoop loop;
    private final Function<Report, Future<Void>> sender;
    private final Spool spool;
    private final SeenRuns seen;
    private final UnsentReports backlog = new UnsentReports();
    private final List<UnsentReports.Parcel> inFlight = new ArrayList<>();
    private boolean sendingSpool;
    private boolean spilling;
    private boolean failing;
    private boolean retrying;
    private boolean closed;
    private int refusals;

    public Outbox(VerticleLoop loop, Function<Report, Future<Void>> sender, Spool spool, SeenRuns seen) {
        this.loop = loop;
        this.sender = sender;
        this.spool = spool;
        this.seen = seen;
    }

    /** The result goes with the next {@link #flush}. */
    public void add(RunResult result) {
        backlog.add(result);
    }

    public void addNews(List<ActiveRun> runs) {
        backlog.putBack(new UnsentReports.Parcel(List.of(), runs, List.of()));
        flush();
    }

    public void addReturned(List<RunRef> runs) {
        backlog.putBack(new UnsentReports.Parcel(List.of(), List.of(), runs));
        flush();
    }

    void flush() {
        while (!failing && !closed && inFlight.size() < MAX_IN_FLIGHT && !backlog.isEmpty()) {
            send(backlog.take());
        }
        if (!failing) {
            sendSpool();
        }
    }

    boolean hasRoom() {
        return backlog.weight() < MAX_WEIGHT;
    }

    boolean isEmpty() {
        return backlog.isEmpty() && inFlight.isEmpty() && !spilling && spool.isEmpty();
    }

    /** How many times in a row a node has answered, and refused. */
    int refusals() {
        return refusals;
    }

    /** Stops sending, and spools every result that is not known to be stored. */
    Future<Void> close() {
        closed = true;
        inFlight.forEach(backlog::putBack);
        return loop.until(() -> !spilling, Duration.ofMinutes(1))
                .compose(idle -> spill())
                .onSuccess(done -> {
                    if (backlog.hasResults()) {
                        LOG.error("Some results could be neither delivered nor spooled: their runs will show as lost");
                    }
                });
    }

    private void send(UnsentReports.Parcel parcel) {
        if (parcel.results().isEmpty()
                && parcel.news().isEmpty()
                && parcel.returned().isEmpty()) {
            return;
        }
        inFlight.add(parcel);
        sender.apply(parcel.report()).onComplete(sent -> {
            inFlight.remove(parcel);
            if (sent.succeeded()) {
                delivered(parcel.results());
            } else if (!closed) {
                backlog.putBack(parcel);
                failed(sent.cause());
            }
        });
    }

    private void sendSpool() {
        if (sendingSpool || closed || spool.isEmpty()) {
            return;
        }
        sendingSpool = true;
        spool.deliverOldest(results -> sender.apply(new Report(results, List.of(), List.of())))
                .onComplete(sent -> {
                    sendingSpool = false;
                    if (sent.succeeded()) {
                        delivered(sent.result());
                    } else {
                        failed(sent.cause());
                    }
                });
    }

    private void delivered(List<RunResult> results) {
        if (failing) {
            LOG.info("The scheduler takes results again");
        }
        failing = false;
        refusals = 0;
        seen.acknowledge(results);
        flush();
    }

    private void failed(Throwable error) {
        if (!failing && !closed) {
            LOG.warn("Cannot deliver results, so they are kept and sent again: {}", error.getMessage());
        }
        failing = true;
        refusals = error instanceof Schedulers.Refused ? refusals + 1 : 0;
        retryLater();
    }

    private void retryLater() {
        if (!retrying && !closed) {
            retrying = true;
            loop.after(RETRY_MS, this::retry);
        }
    }

    private void retry() {
        retrying = false;
        if (!failing || closed) {
            return;
        }
        if (!spilling) {
            spill().onSuccess(done -> probe());
        }
        retryLater();
    }

    private void probe() {
        sendSpool();
        if (!closed && inFlight.isEmpty()) {
            send(backlog.take());
        }
        if (isEmpty()) {
            failing = false;
        }
        flush();
    }

    /** Never fails: what the spool cannot take goes back to the backlog. */
    private Future<Void> spill() {
        if (!backlog.hasResults() || !spool.hasRoom()) {
            return Future.succeededFuture();
        }
        spilling = true;
        List<RunResult> results = backlog.takeResults(Wire.MAX_REPORT_ITEMS);
        return spool.write(results).transform(written -> {
            spilling = false;
            if (written.succeeded()) {
                return spill();
            }
            results.forEach(backlog::add);
            return Future.succeededFuture();
        });
    }
}
