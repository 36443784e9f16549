package io.carillon.engine.stock;

import io.carillon.core.run.LiveRun;
import io.carillon.platform.bus.Bus;
import io.carillon.platform.bus.SerialTask;
import io.carillon.platform.bus.Topic;
import io.carillon.platform.db.Database;
import io.carillon.platform.net.NotSent;
import io.carillon.platform.net.Outbound;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpMethod;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Proves that a node has gone. A frozen node may still send what it had marked as sent, so a lapsed lease, a closed
 * session or silence proves nothing. There are two proofs:
 *
 * <ul>
 *   <li>its process is seen to be gone, from the same machine;
 *   <li>its sessions closed by themselves, and an address that was its own now refuses, or answers as another node.
 * </ul>
 */
public final class NodeDepartures implements ResendEvidence {
    /** Where a node answers with its id. */
    public static final String INSTANCE_PATH = "/health/instance";

    private static final Duration DEADLINE = Duration.ofSeconds(1);
    private static final long MEET_EVERY_MS = 1000;

    /** A node joins before it serves, so it takes several tries to meet it. */
    private static final int TRIES_TO_MEET = 10;

    private static final int MOST_REPLY_BYTES = 4096;

    private final Vertx vertx;
    private final Database database;
    private final Outbound outbound;
    private final Future<NodeProcess> unstored;
    private final SerialTask meeting = new SerialTask("Learning the other nodes' addresses", this::meet);

    /** The nodes whose address this one has heard answer as them. From elsewhere, the address may lead anywhere. */
    private final Set<String> met = new HashSet<>();

    /** The runs of a dead node are all asked about at once. */
    private final Map<String, Future<Boolean>> proving = new HashMap<>();

    private @Nullable NodeProcess self;
    private int triesLeft = TRIES_TO_MEET;

    public NodeDepartures(Vertx vertx, Database database, Outbound outbound, String nodeId, String url) {
        this.vertx = vertx;
        this.database = database;
        this.outbound = outbound;
        unstored = vertx.executeBlocking(() -> NodeProcess.current(nodeId, url), false);
    }

    /** Call it, and everything else, on one event loop. */
    public void start(Bus bus) {
        bus.on(Topic.CLUSTER.address(), changed -> triesLeft = TRIES_TO_MEET);
        vertx.setPeriodic(MEET_EVERY_MS, id -> {
            if (triesLeft > 0) {
                meeting.wake();
            }
        });
        meeting.wake();
    }

    public void stop() {
        meeting.stop();
    }

    @Override
    public Future<Optional<EarlierRun>> earlierRunIfSenderGone(LiveRun run) {
        return database.session(tx -> NodeProcessStore.formerSender(tx, run))
                .compose(sender -> sender.map(this::hasGone).orElseGet(() -> Future.succeededFuture(false)))
                .compose(gone -> gone
                        ? database.session(tx -> NodeProcessStore.earlierRun(tx, run))
                        : Future.succeededFuture(Optional.empty()));
    }

    private Future<?> meet() {
        return unstored.compose(process ->
                        database.session(tx -> NodeProcessStore.add(tx, process).compose(stored -> {
                            self = stored;
                            return NodeProcessStore.members(tx);
                        })))
                .compose(members -> Future.join(members.stream()
                        .filter(node -> !met.contains(node.nodeId()) && !node.equals(self))
                        .map(this::meet)
                        .toList()))
                .onSuccess(asked -> triesLeft--);
    }

    private Future<?> meet(NodeProcess node) {
        return askWho(node).map(id -> id.equals(node.nodeId()) && met.add(id)).otherwise(false);
    }

    private Future<Boolean> hasGone(NodeProcessStore.Sender sender) {
        if (sender.gone()) {
            return Future.succeededFuture(true);
        }
        String id = sender.process().nodeId();
        proving.values().removeIf(Future::isComplete);
        return proving.computeIfAbsent(
                id,
                unproved -> prove(sender)
                        .compose(gone -> gone
                                ? database.session(tx -> NodeProcessStore.markGone(tx, id))
                                        .map(true)
                                : Future.succeededFuture(false)));
    }

    private Future<Boolean> prove(NodeProcessStore.Sender sender) {
        NodeProcess former = sender.process();
        if (self != null
                && (self.seesGone(former)
                        || (sender.sessionsClosed()
                                && self.succeeds(former)
                                && !self.nodeId().equals(former.nodeId())))) {
            return Future.succeededFuture(true);
        }
        if (!sender.sessionsClosed() || !met.contains(former.nodeId())) {
            return Future.succeededFuture(false);
        }
        // The network library tells a refusal from other failures to connect only in words.
        return askWho(former)
                .map(id -> !id.equals(former.nodeId()))
                .otherwise(failure -> failure instanceof NotSent
                        && String.valueOf(failure.getMessage()).contains("Connection refused"));
    }

    /** Fails unless a node answers. */
    private Future<String> askWho(NodeProcess node) {
        return outbound.send(new Outbound.Call(
                        HttpMethod.GET,
                        node.url() + INSTANCE_PATH,
                        Map.of(),
                        Buffer.buffer(),
                        List.of(),
                        DEADLINE,
                        MOST_REPLY_BYTES))
                .map(reply -> Objects.requireNonNull(reply.bodyAsJsonObject().getString("node")));
    }
}
