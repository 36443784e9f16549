package io.carillon.run.log;

import io.carillon.core.Backend;
import io.carillon.core.cluster.EngineAddresses;
import io.carillon.core.cluster.Membership;
import io.carillon.core.group.Executor;
import io.carillon.core.group.ExecutorClient;
import io.carillon.platform.auth.Principal;
import io.carillon.platform.auth.Role;
import io.carillon.protocol.LogPage;
import io.carillon.protocol.LogRequest;
import io.carillon.protocol.Reply;
import io.carillon.protocol.StockLogPage;
import io.carillon.protocol.StockLogRequest;
import io.carillon.protocol.Wire;
import io.carillon.run.RunActions;
import io.carillon.run.RunView;
import io.carillon.run.RunViewStore;
import io.vertx.core.Future;
import io.vertx.core.json.JsonObject;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads a run's log from its executor, or else the tail that came with its result. */
public final class RunLogs {
    private static final Logger LOG = LoggerFactory.getLogger(RunLogs.class);
    private static final Duration DEADLINE = Duration.ofSeconds(5);

    private final Backend backend;
    private final ExecutorClient client;
    private volatile Membership membership = new Membership(Map.of(), 0, Instant.EPOCH);

    public RunLogs(Backend backend, ExecutorClient client) {
        this.backend = backend;
        this.client = client;
        backend.bus().on(EngineAddresses.MEMBERSHIP, latest -> membership = latest);
    }

    /** Up to {@code limit} bytes from {@code offset}; a negative one counts from the end. A stock executor sends all that it has. */
    public Future<LogSlice> read(Principal who, long runId, long offset, int limit) {
        return backend.database()
                .session(tx -> RunActions.find(tx, who, Role.VIEWER, runId))
                .compose(run -> fromExecutor(run, offset, limit)
                        .compose(slice ->
                                slice.map(Future::succeededFuture).orElseGet(() -> stored(run, offset, limit))));
    }

    /** Only an executor of the run's own group is asked, whoever else has had the address since. */
    private Future<Optional<LogSlice>> fromExecutor(RunView run, long offset, int limit) {
        return membership.of(run.groupId()).known().values().stream()
                .filter(executor -> isAt(executor, run.executor()) && executor.status() != Executor.Status.LEFT)
                .findFirst()
                .map(executor -> executor.stock()
                        ? lines(executor, run, Math.max(0, offset))
                        : bytes(executor, run, offset, limit))
                .orElse(Future.succeededFuture(Optional.empty()))
                .onFailure(failure -> LOG.debug("The log of run {} was not read", run.id(), failure))
                .otherwise(Optional.empty());
    }

    /** Release 0.1.0 imported addresses as XXL-JOB had them, some without the slash at the end. */
    private static boolean isAt(Executor executor, @Nullable String address) {
        return executor.address().equals(address) || executor.address().equals(address + "/");
    }

    private Future<Optional<LogSlice>> bytes(Executor executor, RunView run, long offset, int limit) {
        return ask(
                        executor,
                        Wire.LOG_PAGE,
                        new LogRequest(run.id(), run.scheduledAt().toEpochMilli(), offset, limit).toJson())
                .map(reply -> Optional.of(LogPage.fromJson(reply.fields()))
                        .filter(LogPage::found)
                        .map(page -> new LogSlice(
                                page.text(),
                                page.offset(),
                                page.nextOffset(),
                                page.size(),
                                LogSlice.Source.EXECUTOR,
                                run.state())));
    }

    /** Past the end some versions give line 0, so the position never goes back. Others then repeat their text. */
    private Future<Optional<LogSlice>> lines(Executor executor, RunView run, long offset) {
        int fromLine = (int) Math.min(offset, Integer.MAX_VALUE - 1) + 1;
        return ask(
                        executor,
                        Wire.LOG,
                        new StockLogRequest(run.id(), run.scheduledAt().toEpochMilli(), fromLine).toJson())
                .map(reply -> Optional.ofNullable(reply.payload())
                        .map(StockLogPage::fromJson)
                        .filter(page -> !page.isMissing())
                        .map(page -> {
                            long reached = offset == 0 && page.toLine() == 0
                                    ? page.text().lines().count()
                                    : page.toLine();
                            long next = page.text().isEmpty() ? offset : Math.max(offset, reached);
                            return new LogSlice(
                                    next > offset ? page.text() : "",
                                    offset,
                                    next,
                                    next,
                                    LogSlice.Source.STOCK_EXECUTOR,
                                    run.state());
                        }));
    }

    private Future<Reply> ask(Executor executor, String path, JsonObject request) {
        return client.call(executor, path, request, DEADLINE).compose(ExecutorClient::accepted);
    }

    private Future<LogSlice> stored(RunView run, long offset, int limit) {
        LogSlice nothing = new LogSlice("", offset, offset, 0, LogSlice.Source.NONE, run.state());
        if (!run.state().isFinal()) {
            return Future.succeededFuture(nothing);
        }
        return backend.database()
                .session(tx -> RunViewStore.logTail(tx, run.id()))
                .map(tail -> tail.map(text -> LogSlice.ofTail(text, offset, limit, run.state()))
                        .orElse(nothing));
    }
}
