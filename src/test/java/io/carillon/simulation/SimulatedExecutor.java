package io.carillon.simulation;

import io.carillon.core.group.Executor;
import io.carillon.executor.impl.run.SeenRuns;
import io.carillon.protocol.Ask;
import io.carillon.protocol.JobRef;
import io.carillon.protocol.Recall;
import io.carillon.protocol.Reply;
import io.carillon.protocol.RunBatch;
import io.carillon.protocol.RunBatchReply;
import io.carillon.protocol.RunRef;
import io.carillon.protocol.RunRequest;
import io.carillon.protocol.RunResult;
import io.carillon.protocol.Stop;
import io.carillon.protocol.Wire;
import io.vertx.core.json.JsonObject;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One executor instance: the library's real {@link SeenRuns}, with modelled handlers, workers and reports. */
final class SimulatedExecutor {
    enum Kind {
        CURRENT,
        /** Speaks the first release's protocol, so it cannot be asked for results. */
        FIRST_RELEASE,
        /** XXL-JOB's own, which runs whatever it is sent. */
        STOCK
    }

    private static final long SILENCE_MS = 15_000;

    final Machine machine;
    final Kind kind;
    final SeenRuns seen;
    final int largestRequest;

    /** It died, or was dropped for its silence, so its runs may rightly be lost. */
    boolean failed;

    /** A successor may inherit them. */
    SimulatedLogs logs = new SimulatedLogs();

    private final World world;
    private final int workers;
    private final int queueLimit;
    private final Map<Long, RunRequest> queued = new LinkedHashMap<>();
    private final Map<Long, RunRequest> running = new LinkedHashMap<>();
    private final List<RunResult> results = new ArrayList<>();
    private final List<RunRef> returned = new ArrayList<>();
    private Executor entry;
    private boolean reporting;
    private boolean draining;

    /** A cramped one has few workers, and a proxy that takes only small requests. */
    SimulatedExecutor(World world, Executor entry, Kind kind, boolean cramped) {
        this.world = world;
        this.entry = entry;
        this.kind = kind;
        machine = new Machine(world.time);
        seen = new SeenRuns(world.time::millis);
        workers = cramped && kind != Kind.STOCK ? 2 : 1000;
        queueLimit = world.random.nextInt(3);
        largestRequest = cramped ? 1000 : Integer.MAX_VALUE;
        world.executors.add(this);
        world.network.listen(this);
        world.registry.register(entry);
    }

    Executor entry() {
        return entry;
    }

    boolean isIdle() {
        return machine.isDead() || (machine.isWell() && running.isEmpty() && queued.isEmpty() && !reporting);
    }

    boolean isServing() {
        return machine.isWell() && !draining;
    }

    Reply run(RunBatch batch) {
        return isMine(batch.instance()) ? seen.run(batch, this::admit) : Reply.forAnotherInstance();
    }

    Reply runStock(RunRequest run) {
        logs.started(run.id());
        start(run);
        return Reply.ok();
    }

    Reply serve(String path, JsonObject body) {
        if (body.containsKey("instance") && !isMine(body.getString("instance"))) {
            return Reply.forAnotherInstance();
        }
        return switch (path) {
            case Wire.BEAT ->
                Reply.ok(
                        kind == Kind.STOCK
                                ? new JsonObject()
                                : new JsonObject()
                                        .put("instance", entry.id().instance())
                                        .put("draining", draining));
            case Wire.IDLE_BEAT ->
                ofJob(JobRef.fromJson(body).jobId()).isEmpty()
                        ? Reply.ok()
                        : Reply.failed("job thread is running or has trigger queue.");
            case Wire.KILL -> stop(ofJob(JobRef.fromJson(body).jobId()), RunResult.State.FAILED);
            case Wire.STOP ->
                stop(Stop.fromJson(body).runs().stream().map(Stop.Item::id).toList(), RunResult.State.KILLED);
            case Wire.HAND_BACK -> kind == Kind.CURRENT ? handBack() : Reply.failed("not found");
            case Wire.LOG -> logs.read(body);
            case Wire.RECALL -> seen.recall(Recall.fromJson(body));
            case Wire.ASK -> kind == Kind.CURRENT ? seen.ask(Ask.fromJson(body)) : Reply.failed("not found");
            default -> Reply.failed("not found");
        };
    }

    void crash() {
        failed = true;
        machine.kill();
        running.values().forEach(run -> world.promises.ended(run, null));
        world.time.after(SILENCE_MS, () -> {
            // A stock executor's successor may have kept its id.
            if (world.executors.stream()
                    .noneMatch(
                            other -> !other.machine.isDead() && other.entry.id().equals(entry.id()))) {
                world.registry.drop(entry);
            }
        });
    }

    void freeze(long millis) {
        machine.freeze(millis);
        if (millis > SILENCE_MS) {
            failed = true;
            world.time.after(SILENCE_MS, () -> world.registry.drop(entry));
            machine.after(millis, () -> world.registry.register(entry));
        }
    }

    /** Hands back what has not started, finishes the rest, and leaves. */
    void drain(Runnable afterwards) {
        draining = true;
        announce(Executor.Status.DRAINING);
        handBack();
        machine.every(300, () -> {
            if (isIdle()) {
                announce(Executor.Status.LEFT);
                machine.kill();
                afterwards.run();
            }
        });
    }

    private Reply handBack() {
        for (RunRequest run : queued.values()) {
            RunRef ref = new RunRef(run.id(), run.route());
            seen.handBack(ref);
            returned.add(ref);
            world.note("handed back", run.id());
        }
        queued.clear();
        report();
        return Reply.ok();
    }

    private void announce(Executor.Status status) {
        entry = new Executor(
                entry.id(),
                entry.groupId(),
                entry.group(),
                entry.stock(),
                status,
                "",
                List.of(),
                entry.abilities(),
                false);
        world.registry.register(entry);
    }

    private RunBatchReply.@Nullable Why admit(RunRequest run) {
        if (draining || running.size() + queued.size() >= workers + queueLimit) {
            world.note("run refused", run.id());
            return draining ? RunBatchReply.Why.DRAINING : RunBatchReply.Why.FULL;
        }
        seen.accept(run);
        queued.put(run.id(), run);
        startQueued();
        return null;
    }

    private void startQueued() {
        while (running.size() < workers && !queued.isEmpty()) {
            start(Objects.requireNonNull(
                    queued.remove(queued.keySet().iterator().next())));
        }
    }

    private void start(RunRequest run) {
        running.put(run.id(), run);
        world.promises.started(run, entry);
        long takes = run.jobId() == world.hangingJob
                ? World.CALM - world.time.millis()
                : world.random.nextInt(world.chance(0.1) ? 5000 : 400);
        RunResult.State state = world.chance(0.15) ? RunResult.State.FAILED : RunResult.State.SUCCEEDED;
        machine.after(takes, () -> end(run.id(), state));
        if (takes > 1000 && kind != Kind.STOCK) {
            machine.after(1000, () -> world.database.progress(run.id(), running.containsKey(run.id())));
        }
    }

    private Reply stop(List<Long> ids, RunResult.State state) {
        for (long id : ids) {
            if (queued.remove(id) == null) {
                machine.after(world.random.nextInt(300), () -> end(id, state));
            } else {
                conclude(id, state);
            }
        }
        return Reply.ok();
    }

    private void end(long id, RunResult.State state) {
        RunRequest run = running.remove(id);
        if (run != null) {
            world.promises.ended(run, state);
            conclude(id, state);
            startQueued();
        }
    }

    private void conclude(long id, RunResult.State state) {
        RunResult result = new RunResult(id, state, "said", 0, 0, null);
        if (kind == Kind.STOCK) {
            logs.ended(id, state);
        } else {
            seen.ended(result);
        }
        results.add(result);
        report();
    }

    /** Repeats a report until its acknowledgement arrives. */
    private void report() {
        if (reporting || (results.isEmpty() && returned.isEmpty())) {
            return;
        }
        reporting = true;
        List<RunResult> sentResults = List.copyOf(results);
        List<RunRef> sentReturns = List.copyOf(returned);
        world.time.after(world.fault(world.networkFaults) ? world.random.nextInt(6000) : world.latency(), () -> {
            boolean acknowledged = world.database.report(entry.groupId(), sentResults, sentReturns)
                    && !world.fault(world.networkFaults);
            machine.after(acknowledged ? world.latency() : 1000, () -> {
                if (acknowledged) {
                    seen.acknowledge(sentResults);
                    results.removeAll(sentResults);
                    returned.removeAll(sentReturns);
                }
                reporting = false;
                report();
            });
        });
    }

    private List<Long> ofJob(long jobId) {
        return Stream.concat(running.values().stream(), queued.values().stream())
                .filter(run -> run.jobId() == jobId)
                .map(RunRequest::id)
                .toList();
    }

    private boolean isMine(String instance) {
        return entry.id().instance().equals(instance);
    }
}
