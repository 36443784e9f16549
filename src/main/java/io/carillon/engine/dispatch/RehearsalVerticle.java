package io.carillon.engine.dispatch;

import io.carillon.core.cluster.EngineAddresses;
import io.carillon.core.cluster.Lease;
import io.carillon.core.cluster.Membership;
import io.carillon.core.group.Executor;
import io.carillon.core.group.ExecutorClient;
import io.carillon.core.group.ExecutorId;
import io.carillon.core.job.Action;
import io.carillon.core.job.Job;
import io.carillon.core.job.ScheduleStore;
import io.carillon.engine.port.Transport;
import io.carillon.engine.signal.EngineContext;
import io.carillon.platform.bus.Bus;
import io.carillon.platform.bus.SerialTask;
import io.carillon.platform.bus.Topic;
import io.carillon.platform.net.Outbound;
import io.carillon.protocol.Wire;
import io.vertx.core.Future;
import io.vertx.core.VerticleBase;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Looks out for a burst while some executor has had no {@link Rehearsal} from this node, and then has one made. */
public final class RehearsalVerticle extends VerticleBase {
    /** Fewer jobs are on time without. */
    private static final int BURST = 100;

    private static final int MOST_JOBS = 2000;
    private static final int LONGEST_PARAM = 1000;
    private static final Duration AHEAD = Duration.ofSeconds(30);
    private static final long REST_MS = 1000;
    private static final long LOOK_EVERY_MS = 10_000;

    private final EngineContext engine;
    private final @Nullable Path trust;
    private final SerialTask looking = new SerialTask("Rehearsing a burst", this::look);
    private final Set<ExecutorId> rehearsed = new HashSet<>();

    /** Apart from the node's own, so that the rehearsal's ring and the real one hear nothing of each other. */
    private @Nullable Bus apart;

    private @Nullable Transport transport;
    private List<Executor> willing = List.of();
    private Lease lease = Lease.none();

    public RehearsalVerticle(EngineContext engine, @Nullable Path trust) {
        this.engine = engine;
        this.trust = trust;
    }

    @Override
    public Future<?> start() {
        apart = new Bus(vertx);
        transport = new NodeTransport(engine.bus(), new ExecutorClient(new Outbound(vertx, trust)));
        engine.bus().on(EngineAddresses.LEASE, this::renewed);
        engine.bus().on(EngineAddresses.MEMBERSHIP, this::follow);
        engine.bus().on(Topic.SCHEDULES.address(), ids -> looking.wake());
        vertx.setPeriodic(LOOK_EVERY_MS, id -> looking.wake());
        return Future.succeededFuture();
    }

    @Override
    public Future<?> stop() {
        looking.stop();
        return Future.succeededFuture();
    }

    private void renewed(Lease renewed) {
        boolean gained = renewed.tenure().size() > lease.tenure().size();
        lease = renewed;
        if (gained) {
            looking.wake();
        }
    }

    private void follow(Membership membership) {
        List<Executor> current = membership.rosters().values().stream()
                .flatMap(roster -> roster.routable().stream())
                .filter(executor -> executor.speaks(Wire.REHEARSAL_FEATURE))
                .toList();
        if (!current.equals(willing)) {
            willing = current;
            rehearsed.retainAll(current.stream().map(Executor::id).collect(Collectors.toSet()));
            looking.wake();
        }
    }

    private Future<?> look() {
        if (rehearsed.size() == willing.size() || lease.tenure().isEmpty() || lease.held()) {
            return Future.succeededFuture();
        }
        Instant now = engine.clock().instant();
        return engine.database()
                .session(tx -> ScheduleStore.due(
                                tx, lease.tenure(), now.plus(Rehearsal.LONGEST), now.plus(AHEAD), List.of(), MOST_JOBS)
                        .compose(due -> due.size() < BURST
                                ? Future.succeededFuture(Map.<Long, Job>of())
                                : engine.jobs()
                                        .atLeast(
                                                tx,
                                                due.stream()
                                                        .collect(Collectors.toMap(
                                                                ScheduleStore.Due::jobId,
                                                                ScheduleStore.Due::version)))))
                .compose(jobs -> rehearse(jobs.values()))
                .eventually(() -> vertx.timer(REST_MS));
    }

    private Future<?> rehearse(Collection<Job> coming) {
        Set<Integer> busy = coming.stream().map(Job::groupId).collect(Collectors.toSet());
        List<Executor> executors = willing.stream()
                .filter(executor -> busy.contains(executor.groupId()) && rehearsed.add(executor.id()))
                .toList();
        if (executors.isEmpty()) {
            return Future.succeededFuture();
        }
        return vertx.deployVerticle(new Rehearsal(
                        new Rehearsal.Script(
                                coming.stream()
                                        .filter(RehearsalVerticle::isLight)
                                        .toList(),
                                executors,
                                lease.tenure()),
                        Objects.requireNonNull(apart),
                        engine.clock(),
                        Objects.requireNonNull(transport)))
                .compose(vertx::undeploy);
    }

    /** Long parameters and scripts would load the network, and teach the compilers nothing more. */
    private static boolean isLight(Job job) {
        return job.spec().action() instanceof Action.Handler
                && job.spec().param().length() <= LONGEST_PARAM;
    }
}
