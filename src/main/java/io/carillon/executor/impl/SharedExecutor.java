package io.carillon.executor.impl;

import io.carillon.executor.impl.http.CallListener;
import io.carillon.executor.impl.http.MountedCalls;
import io.carillon.executor.impl.http.OwnServer;
import io.carillon.executor.impl.run.HandlerWork;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.shareddata.Shareable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One executor, however many verticles were deployed for it. Instances of a verticle share their server's port, so a
 * call may reach any of their routers, and they must answer as one. The first to be deployed leads: its context and its
 * handlers do the work. When it is undeployed it drains, and one that is left, if any, starts afresh. Thread-safe.
 */
public final class SharedExecutor implements Shareable {
    private static final Logger LOG = LoggerFactory.getLogger(SharedExecutor.class);

    /** One deployment of an executor verticle. */
    public record Member(VerticleLoop loop, Settings settings, Map<String, HandlerWork> handlers) {}

    private final CallListener listener;
    private final List<Member> members = new ArrayList<>();
    private @Nullable Member leader;
    private Future<Instance> running = Future.failedFuture("not started");

    /** One with a server of its own, which only its own verticle knows. */
    public SharedExecutor() {
        this(new OwnServer());
    }

    private SharedExecutor(CallListener listener) {
        this.listener = listener;
    }

    /** The one of this Vert.x that is reached at this address and path. */
    public static SharedExecutor mounted(Vertx vertx, Settings settings, String path) {
        String place = Arrays.asList(settings.address, settings.ip, settings.port, path)
                .toString();
        return vertx.sharedData()
                .<String, SharedExecutor>getLocalMap("io.carillon.executor.mounted")
                .computeIfAbsent(place, key -> new SharedExecutor(new MountedCalls(path)));
    }

    public @Nullable MountedCalls mountedCalls() {
        return listener instanceof MountedCalls mounted ? mounted : null;
    }

    /** Completes once the executor serves. */
    public synchronized Future<Instance> join(Member member) {
        if (!members.isEmpty() && !alike(members.get(0), member)) {
            return Future.failedFuture(
                    new IllegalStateException(
                            "Another executor, with another group or other handlers, is mounted at this port and path; give this one a path of its own"));
        }
        members.add(member);
        if (leader == null) {
            start(member);
        }
        return running;
    }

    public synchronized Future<Void> leave(Member member) {
        members.remove(member);
        if (!member.equals(leader)) {
            return Future.succeededFuture();
        }
        return running.compose(instance -> member.loop().call(instance::drain)).andThen(drained -> passOn());
    }

    /** Null unless it serves or drains. */
    public synchronized @Nullable Instance instance() {
        return leader == null ? null : running.result();
    }

    private synchronized void passOn() {
        leader = null;
        if (!members.isEmpty()) {
            start(members.get(0));
            running.onFailure(error -> LOG.error("The executor could not start again in another verticle", error));
        }
    }

    private void start(Member member) {
        leader = member;
        VerticleLoop loop = member.loop();
        running = loop.call(() -> loop.vertx()
                        .executeBlocking(() -> ExecutorLocation.prepare(member.settings()), false)
                        .compose(location -> {
                            Instance instance =
                                    new Instance(loop, member.settings(), location, listener, member.handlers());
                            return instance.open().map(instance);
                        }))
                .recover(this::failed);
    }

    private synchronized Future<Instance> failed(Throwable error) {
        leader = null;
        members.clear();
        return Future.failedFuture(error);
    }

    private static boolean alike(Member a, Member b) {
        return a.settings().group.equals(b.settings().group)
                && a.handlers().keySet().equals(b.handlers().keySet());
    }
}
