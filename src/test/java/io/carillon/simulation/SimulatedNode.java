package io.carillon.simulation;

import io.carillon.core.cluster.Backlog;
import io.carillon.core.cluster.HeldSlices;
import io.carillon.core.cluster.Lease;
import io.carillon.core.cluster.Membership;
import io.carillon.core.group.Executor;
import io.carillon.core.run.LiveRun;
import io.carillon.core.run.Permit;
import io.carillon.engine.dispatch.Dispatcher;
import io.carillon.engine.port.RunStorage;
import io.carillon.engine.port.Time;
import io.carillon.engine.port.Transport;
import io.carillon.engine.port.WriteBatch;
import io.carillon.engine.port.Written;
import io.carillon.engine.signal.Alarm;
import io.carillon.engine.signal.Briefing;
import io.carillon.engine.signal.Delivery;
import io.carillon.engine.signal.Receipt;
import io.carillon.engine.signal.Room;
import io.carillon.engine.stock.ResendEvidence;
import io.carillon.protocol.Reply;
import io.carillon.protocol.RunBatch;
import io.carillon.protocol.RunRequest;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.json.JsonObject;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;

/** The real {@link Dispatcher}, with its ports and its lease. */
final class SimulatedNode implements Time, Transport, RunStorage, ResendEvidence {
    private static final Duration SEND_DEADLINE = Duration.ofSeconds(5);

    final Machine machine;
    final Dispatcher dispatcher;
    final SimulatedPreRead preRead;
    Lease lease;
    long cutOffUntil;
    int tracked;

    private final World world;
    private final String name;
    private final TreeMap<Long, List<Alarm>> ring = new TreeMap<>();
    private HeldSlices doubted = HeldSlices.NONE;
    private int excusedReloads;

    SimulatedNode(World world) {
        this.world = world;
        name = "node-" + world.nodes.size();
        machine = new Machine(world.time);
        dispatcher = new Dispatcher(this, this, this, this, world.random.split(), world.capacity);
        preRead = new SimulatedPreRead(world, this);
        lease = new Lease(HeldSlices.NONE, nanos(), false, Instant.EPOCH, Instant.EPOCH);
        world.nodes.add(this);
        machine.after(world.random.nextInt(300), () -> {
            renew();
            machine.every(500, this::renew);
            machine.every(1000, this::sweep);
        });
    }

    boolean reachesDatabase() {
        return world.database.isUp() && millis() >= cutOffUntil;
    }

    HeldSlices usable() {
        return lease.tenure().minus(doubted);
    }

    void doubt(HeldSlices slices) {
        doubted = doubted.plus(slices.and(lease.tenure()));
        world.promises.disturbed();
    }

    void lapse() {
        publish(new Lease(HeldSlices.NONE, nanos(), lease.held(), lease.misfireBefore(), Instant.EPOCH));
    }

    @Override
    public Instant instant() {
        return world.now();
    }

    @Override
    public long millis() {
        return world.time.millis();
    }

    @Override
    public long nanos() {
        return world.time.nanos();
    }

    @Override
    public void soon(Runnable task) {
        machine.after(0, task);
    }

    @Override
    public void after(long millis, Runnable task) {
        machine.after(millis, task);
    }

    @Override
    public void arm(List<Alarm> alarms) {
        for (Alarm alarm : alarms) {
            ring.computeIfAbsent(alarm.dueAtMillis(), at -> {
                        machine.after(at - millis(), this::release);
                        return new ArrayList<>();
                    })
                    .add(alarm);
        }
    }

    @Override
    public Future<List<Receipt>> deliver(Delivery delivery, boolean slow) {
        Promise<List<Receipt>> receipts = Promise.promise();
        Executor target = delivery.executor();
        machine.after(world.random.nextInt(3), () -> {
            if (nanos() - delivery.lease().validUntil() >= 0) {
                receipts.complete(List.of(new Receipt.Fenced()));
                return;
            }
            world.promises.delivered(delivery);
            RunBatch batch = new RunBatch(target.id().instance(), delivery.sentAt(), delivery.runs());
            List<Future<Receipt>> each = target.stock()
                    ? delivery.runs().stream()
                            .map(run -> send(target, List.of(run), peer -> peer.runStock(run)))
                            .toList()
                    : List.of(send(target, delivery.runs(), peer -> peer.run(batch)));
            Future.all(each).onSuccess(all -> receipts.complete(all.list()));
        });
        return receipts.future();
    }

    @Override
    public Future<Reply> call(Executor executor, String path, JsonObject body, Duration deadline) {
        world.note(path, name, executor.address(), body);
        return world.network.call(machine, executor, deadline, List.of(), peer -> peer.serve(path, body));
    }

    @Override
    public Future<Written> write(WriteBatch batch) {
        return transact(() -> world.database.write(batch, this))
                .andThen(done -> excusedReloads += done.failed()
                                || done.result().kept().size() < batch.slices().size()
                        ? 1
                        : 0);
    }

    @Override
    public Future<Briefing> adoptMore(HeldSlices slices, List<Long> jobIds, List<Long> knownRunIds, Room room) {
        world.note("adopted more", name, jobIds);
        return transact(() -> preRead.portion(
                slices,
                slices,
                run -> jobIds.contains(run.jobId()) && !knownRunIds.contains(run.id()),
                room,
                List.of(),
                List.of()));
    }

    @Override
    public Future<List<Permit>> permits() {
        return transact(() -> {
            List<Permit> held = world.permits.held();
            world.permits.handOut();
            return held;
        });
    }

    @Override
    public void reload(HeldSlices slices) {
        world.promises.require(
                excusedReloads-- > 0, "%s reloads with no failed write to explain it, so dispatch threw", name);
        doubt(slices);
    }

    @Override
    public Future<Optional<EarlierRun>> earlierRunIfSenderGone(LiveRun run) {
        return transact(() -> world.database.earlierRunIfSenderGone(run));
    }

    /** A failure leaves it unknown whether the work was committed. */
    <T> Future<T> transact(Supplier<T> work) {
        Promise<T> outcome = Promise.promise();
        world.time.after(world.latency(), () -> {
            T result = reachesDatabase() && !world.fault(world.databaseFaults) ? work.get() : null;
            boolean heard = result != null && !world.fault(world.databaseFaults);
            if (!heard) {
                world.note(result == null ? "transaction failed" : "commit unheard", name);
            }
            machine.after(
                    world.latency(),
                    () -> outcome.handle(
                            heard ? Future.succeededFuture(result) : Future.failedFuture("Connection closed")));
        });
        return outcome.future();
    }

    @Override
    public String toString() {
        return name;
    }

    private Future<Receipt> send(Executor target, List<RunRequest> runs, Function<SimulatedExecutor, Reply> serve) {
        return world.network
                .call(machine, target, SEND_DEADLINE, runs, serve)
                .map(Receipt::of)
                .otherwise(Receipt::failed);
    }

    /** As on the real ring, a burst goes out in pieces, and anything may happen between two of them. */
    private void release() {
        Map<Long, List<Alarm>> due = ring.headMap(millis(), true);
        List<Alarm> alarms = due.values().stream().flatMap(List::stream).toList();
        due.clear();
        releaseFrom(alarms);
    }

    private void releaseFrom(List<Alarm> alarms) {
        int piece = alarms.size() > 1 && world.fault(world.networkFaults)
                ? world.random.nextInt(1, alarms.size())
                : alarms.size();
        dispatcher.release(alarms.subList(0, piece));
        if (piece < alarms.size()) {
            preRead.pass();
            releaseFrom(alarms.subList(piece, alarms.size()));
        }
    }

    private void renew() {
        if (!reachesDatabase()) {
            return;
        }
        SimulatedLeases leases = world.database.leases;
        if (!leases.renew(this)) {
            lapse();
        }
        dispatcher.membership(new Membership(world.registry.rosters(), nanos(), Instant.EPOCH));
        boolean sameRules = lease.held() == leases.held && lease.misfireBefore().equals(leases.misfireBefore);
        HeldSlices kept = sameRules ? usable() : HeldSlices.NONE;
        if (kept.size() > leases.share()) {
            kept = HeldSlices.of(new TreeMap<>(kept.grants()).values().stream().limit(leases.share()));
        }
        if (kept.size() < lease.tenure().size()) {
            dispatcher.beginYield();
            dispatcher.endYield(lease.tenure().minus(kept));
            leases.release(this, kept, millis());
        }
        doubted = HeldSlices.NONE;
        HeldSlices claimed = leases.claim(this, leases.share() - kept.size());
        if (!claimed.isEmpty()) {
            world.promises.disturbed();
            kept = kept.plus(claimed);
        }
        publish(new Lease(
                kept,
                (millis() + SimulatedLeases.LEASE_MS) * 1_000_000,
                leases.held,
                leases.misfireBefore,
                Instant.EPOCH));
        preRead.pass();
        preRead.takeIn();
    }

    private void publish(Lease renewed) {
        lease = renewed;
        dispatcher.renewed(renewed);
    }

    private void sweep() {
        Backlog backlog = dispatcher.sweep();
        tracked = backlog.ahead() + backlog.waiting() + backlog.sent();
        world.promises.holds(this, tracked);
    }
}
