package io.carillon.bench;

import io.carillon.protocol.Registration;
import io.carillon.protocol.Reply;
import io.carillon.protocol.RunRequest;
import io.carillon.protocol.RunResult;
import io.carillon.protocol.StockCallback;
import io.carillon.protocol.StockRun;
import io.carillon.protocol.Wire;
import io.vertx.core.Future;
import io.vertx.core.VerticleBase;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.client.WebClient;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/**
 * Speaks as a stock XXL-JOB executor does: one request per run, results in batches of whatever has queued up, a beat
 * every 30 s. It runs nothing and keeps no logs, so what is measured is the scheduler.
 */
final class StockStandIn extends VerticleBase {
    private static final int MAX_CALLBACK = 1000;
    private static final String OK = Reply.ok().toJson().encode();

    private final String scheduler;
    private final String group;
    private final String token;
    private final String host;
    private final Supplier<Tally> tally;
    private final Map<Long, Long> runsByJob = new ConcurrentHashMap<>();
    private final List<RunResult> results = new ArrayList<>();
    private WebClient client;
    private boolean reporting;
    private volatile String address;
    private volatile String refusal = "";

    StockStandIn(String scheduler, String group, String token, String host, Supplier<Tally> tally) {
        this.scheduler = scheduler;
        this.group = group;
        this.token = token;
        this.host = host;
        this.tally = tally;
    }

    String address() {
        return address;
    }

    long runs(long job) {
        return runsByJob.getOrDefault(job, 0L);
    }

    /** Why the scheduler last refused results, or this executor a request, or empty. */
    String refusal() {
        return refusal;
    }

    @Override
    public Future<?> start() {
        client = WebClient.create(vertx);
        return vertx.createHttpServer()
                .requestHandler(request -> request.body()
                        .map(body -> answer(request, body))
                        .onFailure(failure -> refusal = "The stand-in executor failed: " + failure)
                        .otherwise(failure -> Reply.failed("request error:" + failure)
                                .toJson()
                                .encode())
                        .onSuccess(request.response()::end))
                .listen(0, host)
                .compose(server -> {
                    address = "http://" + host + ":" + server.actualPort() + "/";
                    vertx.setPeriodic(30_000, timer -> register(Wire.REGISTRY));
                    return register(Wire.REGISTRY);
                });
    }

    @Override
    public Future<?> stop() {
        return register(Wire.REGISTRY_REMOVE);
    }

    private String answer(HttpServerRequest request, Buffer body) {
        if (!Wire.tokenMatches(token, request.getHeader(Wire.TOKEN_HEADER))) {
            return Reply.failed(Wire.WRONG_TOKEN).toJson().encode();
        }
        return switch (request.path()) {
            case Wire.RUN, Wire.TRIGGER ->
                run(StockRun.fromJson(body.toJsonObject()).run());
            case Wire.BEAT, Wire.IDLE_BEAT, Wire.KILL -> OK;
            default ->
                Reply.failed("invalid request, uri-mapping(" + request.path() + ") not found.")
                        .toJson()
                        .encode();
        };
    }

    private String run(RunRequest run) {
        long start = Time.micros();
        long instant = PhasedJob.HANDLER.equals(run.handler())
                ? PhasedJob.ofParam(run.param()).instant(run.scheduledAt())
                : run.scheduledAt();
        tally.get().scheduled(Handlers.leadingNumber(run.param()), instant, start);
        runsByJob.merge(run.jobId(), 1L, Long::sum);
        results.add(new RunResult(run.id(), RunResult.State.SUCCEEDED, null, start / 1000, start / 1000, null));
        if (!reporting) {
            reporting = true;
            context.runOnContext(answered -> report());
        }
        return OK;
    }

    private void report() {
        reporting = !results.isEmpty();
        if (reporting) {
            List<RunResult> batch = results.subList(0, Math.min(results.size(), MAX_CALLBACK));
            deliver(new StockCallback(batch).toJson().toBuffer(), batch.size());
        }
    }

    private void deliver(Buffer body, int count) {
        call(Wire.CALLBACK, body)
                .onComplete(
                        stored -> {
                            results.subList(0, count).clear();
                            report();
                        },
                        failure -> {
                            refusal = failure.getMessage();
                            vertx.setTimer(Time.SECOND, timer -> report());
                        });
    }

    /** A refusal is no failure: a group with a fixed address needs no registration. */
    private Future<?> register(String path) {
        var registration = new Registration(group, address, null, List.of(), List.of(), List.of(), false, false);
        return call(path, registration.toJson().toBuffer())
                .onFailure(failure -> Text.progress("%s: %s", path, failure.getMessage()))
                .otherwiseEmpty();
    }

    private Future<?> call(String path, Buffer body) {
        return client.postAbs(Wire.url(scheduler, path))
                .timeout(3 * Time.SECOND)
                .putHeader(Wire.TOKEN_HEADER, token)
                .putHeader("Content-Type", Wire.CONTENT_TYPE)
                .sendBuffer(body)
                .map(response -> Reply.fromJson(response.bodyAsJsonObject()))
                .compose(reply ->
                        reply.isOk() ? Future.succeededFuture() : Future.failedFuture(String.valueOf(reply.msg())));
    }
}
