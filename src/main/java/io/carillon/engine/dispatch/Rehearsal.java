package io.carillon.engine.dispatch;

import io.carillon.core.cluster.HeldSlices;
import io.carillon.core.cluster.Lease;
import io.carillon.core.cluster.Membership;
import io.carillon.core.fire.Fire;
import io.carillon.core.fire.FireDetail;
import io.carillon.core.fire.Shard;
import io.carillon.core.fire.Trigger;
import io.carillon.core.group.Executor;
import io.carillon.core.group.ExecutorId;
import io.carillon.core.group.Maintenance;
import io.carillon.core.group.Roster;
import io.carillon.core.job.Job;
import io.carillon.core.run.LiveRun;
import io.carillon.core.run.Permit;
import io.carillon.engine.port.RunStorage;
import io.carillon.engine.port.Transport;
import io.carillon.engine.port.WriteBatch;
import io.carillon.engine.port.Written;
import io.carillon.engine.ring.RingVerticle;
import io.carillon.engine.signal.Briefing;
import io.carillon.engine.signal.LoadedRuns;
import io.carillon.engine.signal.Room;
import io.carillon.engine.signal.Signals;
import io.carillon.platform.bus.Bus;
import io.carillon.protocol.Wire;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.VerticleBase;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.Collectors;

/**
 * Sends mock runs of jobs that are soon due through a dispatcher and a ring of its own, so that connections are open and the JVMs on
 * both sides have compiled the path before the instant. Nothing can come of it: it has no storage, and its batches name
 * an instance that no executor is. Its deployment lasts as long as it does.
 */
final class Rehearsal extends VerticleBase {
    /** About what the optimizing compiler needs to see. */
    private static final int MOST_RUNS = 100_000;

    /** Of the size of real ids, or the compiled code would be thrown away when those come. */
    private static final long FIRST_ID = 2_000_000_000;

    private static final int MOST_ROUNDS = 50;

    /** The compilers drop what has cooled down before they get to it, so the rounds are spread out. */
    private static final long REST_MS = 50;

    private static final long LOOK_EVERY_MS = 2;
    static final Duration LONGEST = Duration.ofSeconds(4);

    record Script(Collection<Job> jobs, List<Executor> executors, HeldSlices slices) {}

    private final Script script;

    /** Ends the rehearsal, however far it has come. */
    private final Lease lease;

    private final Bus bus;
    private final InstantSource clock;
    private final Transport transport;

    private int made;

    Rehearsal(Script script, Bus bus, InstantSource clock, Transport transport) {
        this.script = script;
        lease = new Lease(script.slices(), System.nanoTime() + LONGEST.toNanos(), false, Instant.EPOCH, Instant.EPOCH);
        this.bus = bus;
        this.clock = clock;
        this.transport = transport;
    }

    @Override
    public Future<?> start() {
        Dispatcher dispatcher = new Dispatcher(
                new NodeTime(context, clock, bus),
                transport,
                new NoStorage(),
                run -> Future.succeededFuture(Optional.empty()),
                new SplittableRandom(),
                MOST_RUNS);
        HeldSlices slices = script.slices();
        dispatcher.renewed(lease);
        dispatcher.membership(new Membership(standIns(), System.nanoTime(), Instant.EPOCH));
        dispatcher.brief(new Briefing(slices, new LoadedRuns(slices, List.of(), Map.of()), List.of(), Map.of()));
        bus.on(Signals.RELEASE, dispatcher::release);
        return vertx.deployVerticle(new RingVerticle(bus, clock))
                .compose(ring -> play(dispatcher, MOST_ROUNDS))
                // A run that is left waiting would keep the dispatcher's timers going.
                .andThen(over -> dispatcher.renewed(Lease.none()));
    }

    private Future<Void> play(Dispatcher dispatcher, int rounds) {
        if (rounds == 0 || made >= MOST_RUNS || isOver()) {
            return Future.succeededFuture();
        }
        LoadedRuns routed = dispatcher.routeAhead(copies());
        // The others would need a write.
        LoadedRuns copies = new LoadedRuns(
                routed.tenure(),
                routed.runs().stream().filter(run -> run.executor() != null).toList(),
                routed.jobs());
        dispatcher.stored(copies);
        return sent(dispatcher).compose(done -> {
            dispatcher.ended(copies.runs().stream().map(LiveRun::id).toList());
            return vertx.timer(REST_MS).compose(rested -> play(dispatcher, rounds - 1));
        });
    }

    private Future<Void> sent(Dispatcher dispatcher) {
        return dispatcher.hasSentAll() || isOver()
                ? Future.succeededFuture()
                : vertx.timer(LOOK_EVERY_MS).compose(waited -> sent(dispatcher));
    }

    private boolean isOver() {
        return !lease.isValid();
    }

    /** One run of each job, due now. */
    private LoadedRuns copies() {
        Instant now = clock.instant();
        List<LiveRun> runs = new ArrayList<>();
        Map<Long, Job> jobs = new HashMap<>();
        for (Job job : script.jobs()) {
            Fire fire = new Fire(FIRST_ID + made++, job.id(), job.groupId(), Trigger.SCHEDULE, now, FireDetail.NONE);
            runs.add(LiveRun.unrouted(fire.id(), fire, Shard.WHOLE, 1, now));
            jobs.put(job.id(), job);
        }
        return new LoadedRuns(script.slices(), runs, jobs);
    }

    private Map<Integer, Roster> standIns() {
        return script.executors().stream()
                .map(real -> new Executor(
                        new ExecutorId(real.address(), Wire.rehearsing(real.id().instance())),
                        real.groupId(),
                        real.group(),
                        false,
                        real.status(),
                        real.token(),
                        real.allowedRanges(),
                        real.abilities(),
                        false))
                .collect(Collectors.groupingBy(
                        Executor::groupId,
                        Collectors.collectingAndThen(
                                Collectors.toList(),
                                group -> Roster.of(group.get(0).group(), List.of(), group, Maintenance.NONE))));
    }

    /** Never answers. A run that needs a write waits for the rehearsal's end. */
    private static final class NoStorage implements RunStorage {
        @Override
        public Future<Written> write(WriteBatch batch) {
            return Promise.<Written>promise().future();
        }

        @Override
        public Future<Briefing> adoptMore(HeldSlices slices, List<Long> jobIds, List<Long> knownRunIds, Room room) {
            return Promise.<Briefing>promise().future();
        }

        @Override
        public Future<List<Permit>> permits() {
            return Promise.<List<Permit>>promise().future();
        }

        @Override
        public void reload(HeldSlices slices) {}
    }
}
