package io.carillon.simulation;

import io.carillon.core.group.Executor;
import io.carillon.core.group.TooLarge;
import io.carillon.input.Phrase;
import io.carillon.platform.net.NotSent;
import io.carillon.protocol.Reply;
import io.carillon.protocol.RunRequest;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Calls from nodes to executors: refused, lost, late, repeated, or answered into the void. */
final class Network {
    /** Longer than an executor remembers a run after its result was acknowledged. */
    private static final int LATEST_MS = 45_000;

    private final World world;
    private final Map<String, SimulatedExecutor> listening = new HashMap<>();
    private long lastArrival;

    Network(World world) {
        this.world = world;
    }

    void listen(SimulatedExecutor executor) {
        listening.put(executor.entry().address(), executor);
    }

    boolean isQuiet() {
        return world.time.millis() > lastArrival;
    }

    /** {@code runs} are those that the call carries, if it is a send. */
    Future<Reply> call(
            Machine caller,
            Executor target,
            Duration deadline,
            List<RunRequest> runs,
            Function<SimulatedExecutor, Reply> serve) {
        Promise<Reply> answer = Promise.promise();
        SimulatedExecutor peer = listening.get(target.address());
        if (peer == null || peer.machine.isDead() || fault("connection refused")) {
            caller.after(world.latency(), () -> answer.fail(new NotSent(Phrase.verbatim("Connection refused"))));
            return answer.future();
        }
        if (runs.stream().mapToInt(RunRequest::weight).sum() > peer.largestRequest) {
            world.note("413", target.address(), runs.size());
            caller.after(world.latency(), () -> answer.fail(new TooLarge()));
            return answer.future();
        }
        runs.forEach(world.promises::sent);
        boolean replyLost = fault("reply lost");
        Runnable arrive = () -> {
            Reply reply = serve.apply(peer);
            if (!replyLost) {
                caller.after(world.latency(), () -> answer.tryComplete(reply));
            }
        };
        if (fault("request late")) {
            if (target.stock()) {
                runs.forEach(world.promises::straggles);
            }
            // What a stock executor is sent waits, if at all, in the node or its socket, and so dies with the node.
            deliver(peer, delay(), () -> {
                if (!target.stock() || !caller.isDead()) {
                    arrive.run();
                }
            });
        } else if (!fault("request lost")) {
            deliver(peer, world.latency(), arrive);
        }
        // Only a proxy repeats a request, and only the present library is proof against that.
        if (peer.kind == SimulatedExecutor.Kind.CURRENT && fault("request repeated")) {
            deliver(peer, delay(), arrive);
        }
        caller.after(deadline.toMillis(), () -> {
            if (!answer.future().isComplete()) {
                answer.fail("No reply in time");
            }
        });
        return answer.future();
    }

    private long delay() {
        return world.random.nextInt(world.chance(0.1) ? LATEST_MS : 8000);
    }

    private void deliver(SimulatedExecutor peer, long millis, Runnable arrive) {
        lastArrival = Math.max(lastArrival, millis > 200 ? world.time.millis() + millis : 0);
        peer.machine.after(millis, arrive);
    }

    private boolean fault(String kind) {
        boolean strikes = world.fault(world.networkFaults);
        if (strikes) {
            world.note(kind);
        }
        return strikes;
    }
}
