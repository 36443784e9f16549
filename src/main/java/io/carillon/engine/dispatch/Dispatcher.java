package io.carillon.engine.dispatch;

import io.carillon.core.cluster.Backlog;
import io.carillon.core.cluster.HeldSlices;
import io.carillon.core.cluster.Lease;
import io.carillon.core.cluster.Membership;
import io.carillon.core.run.LiveRun;
import io.carillon.core.run.Permit;
import io.carillon.engine.port.RunStorage;
import io.carillon.engine.port.Time;
import io.carillon.engine.port.Transport;
import io.carillon.engine.routing.Router;
import io.carillon.engine.signal.Alarm;
import io.carillon.engine.signal.Briefing;
import io.carillon.engine.signal.LoadedRuns;
import io.carillon.engine.signal.Room;
import io.carillon.engine.stock.ResendEvidence;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.random.RandomGenerator;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Puts the parts of dispatch together, and works off their agenda. */
public final class Dispatcher {
    private static final long WAITS_EVERY_MS = 200;
    private static final Logger LOG = LoggerFactory.getLogger(Dispatcher.class);

    private final Time time;
    private final RunTable table;
    private final Admission admission;
    private final Agenda agenda;
    private final ExecutorsByGroup groups;
    private final Lanes lanes;
    private final Probes probes;
    private final Permits permits;
    private final Windows windows;
    private final Placement placement;
    private final SlowJobs slowJobs = new SlowJobs();
    private final Sender sender;
    private final Lifecycle lifecycle;
    private final Supervisor supervisor;
    private final Waits waits;
    private final RunWriter writer;
    private boolean settleScheduled;
    private boolean sweepScheduled;
    private int yielding;

    /** {@code capacity} is the most runs that it asks for. */
    public Dispatcher(
            Time time,
            Transport transport,
            RunStorage storage,
            ResendEvidence evidence,
            RandomGenerator random,
            int capacity) {
        this.time = time;
        table = new RunTable(time, this::distrust);
        admission = new Admission(table, capacity);
        agenda = new Agenda(table, this::settleSoon);
        groups = new ExecutorsByGroup(agenda, time);
        lanes = new Lanes(table, agenda, time);
        probes = new Probes(transport, evidence);
        permits = new Permits(table, agenda);
        windows = new Windows(table, agenda, lanes, groups, transport, time);
        placement = new Placement(table, time, agenda, groups, lanes, new Router(random), probes, windows);
        sender = new Sender(time, transport, table, agenda, lanes, slowJobs);
        lifecycle = new Lifecycle(table, agenda, lanes, windows, groups, time);
        supervisor = new Supervisor(table, agenda, lanes, groups, transport, probes, time, lifecycle);
        waits = new Waits(agenda, groups, time);
        writer = new RunWriter(storage, time, table, agenda, lifecycle, admission, permits);
    }

    /** Adopts slices and applies edits. Gives the runs withdrawn, or nothing if the slices are no longer all held. */
    public Optional<List<Long>> brief(Briefing briefing) {
        return lifecycle.brief(briefing);
    }

    /** Takes in committed rows: new runs, or news of a stop for known ones. */
    public void stored(LoadedRuns stored) {
        lifecycle.stored(stored);
    }

    public void ended(List<Long> runIds) {
        runIds.forEach(lifecycle::ended);
    }

    public void granted(List<Permit> granted) {
        permits.granted(granted);
    }

    public Room room() {
        return admission.room(lifecycle.partlyRead());
    }

    public LoadedRuns routeAhead(LoadedRuns planned) {
        List<LiveRun> routed = planned.runs().stream()
                .map(run -> placement.routeAhead(run, planned.jobOf(run)))
                .toList();
        return new LoadedRuns(planned.tenure(), routed, planned.jobs(), time.nanos());
    }

    public void renewed(Lease lease) {
        boolean wasSending = maySend();
        lifecycle.renewed(lease);
        if (!wasSending) {
            groups.queues().forEach(agenda::pump);
        }
    }

    public void membership(Membership membership) {
        groups.update(membership);
        groups.all().forEach(windows::close);
        windows.reopen();
    }

    public void release(List<Alarm> due) {
        due.forEach(alarm -> lifecycle.release(alarm.runId()));
        settle();
    }

    public void changed(List<Long> runIds) {
        runIds.stream().map(table::get).filter(Objects::nonNull).forEach(agenda::reread);
    }

    /** Starts no further send until {@link #endYield}. */
    public void beginYield() {
        yielding++;
    }

    /** Whether a run is being marked as sent to a stock executor. Given up now, it would be sent by no node. */
    public boolean isMarking() {
        return groups.queues().anyMatch(ExecutorQueue::isMarking);
    }

    /** Whether a run is marked as sent to a stock executor that may not have it yet. The next owner could not send it. */
    public boolean hasMarksOutstanding() {
        return groups.queues().anyMatch(queue -> queue.executor.stock() && queue.leaving() > 0);
    }

    /** The runs whose routes are being committed, or whose requests are under way. */
    int leaving() {
        return table.leaving();
    }

    /** Whether every run that it knows of has gone out. */
    boolean hasSentAll() {
        return table.size() == table.out().size();
    }

    public void endYield(HeldSlices slices) {
        lifecycle.drop(slices);
        yielding--;
        groups.queues().forEach(agenda::pump);
    }

    /** To be called once a second. Gives how many runs are at each stage. */
    public Backlog sweep() {
        if (lifecycle.isLeased()) {
            supervisor.sweep();
            writer.readOn();
            writer.lookForPermits();
            windows.sweep();
            probes.recheck(groups.queues());
            groups.all().forEach(GroupExecutors::retryStalled);
        }
        return table.backlog(slowJobs.sweep(time.ticks()));
    }

    public void stop() {
        writer.stop();
    }

    private void distrust(RuntimeException fault) {
        LOG.error("Dispatch met a fault, and loads its runs again", fault);
        time.soon(() -> writer.reload(lifecycle.slices()));
    }

    private boolean maySend() {
        return lifecycle.isLeased() && !lifecycle.lease().held();
    }

    private void settleSoon() {
        if (!settleScheduled) {
            settleScheduled = true;
            time.soon(() -> {
                settleScheduled = false;
                settle();
            });
        }
    }

    private void settle() {
        if (!agenda.alarms.isEmpty()) {
            time.arm(drain(agenda.alarms));
        }
        windows.reopen();
        supervisor.attend(drain(agenda.toSupervise));
        while (!agenda.toPlace.isEmpty()) {
            TrackedRun tracked = agenda.toPlace.remove();
            if (tracked.phase() == Phase.PLACING) {
                placement.place(tracked);
            }
        }
        for (ExecutorQueue queue : drain(agenda.toPump)) {
            if (lifecycle.isLeased()) {
                sender.pump(queue, lifecycle.lease(), maySend() && yielding == 0);
            }
        }
        writer.wake();
        watchWaits();
    }

    /** The timer runs only while some run waits, since every wake-up costs an idle node. */
    private void watchWaits() {
        if (sweepScheduled || (table.waiting() == 0 && !waits.isWatching())) {
            return;
        }
        sweepScheduled = true;
        time.after(WAITS_EVERY_MS, () -> {
            sweepScheduled = false;
            watchWaits();
            if (maySend()) {
                windows.reopen();
                lanes.judgeContested();
                waits.sweep();
            }
        });
    }

    private static <T> List<T> drain(Collection<T> items) {
        List<T> drained = List.copyOf(items);
        items.clear();
        return drained;
    }
}
