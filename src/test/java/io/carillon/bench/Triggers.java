package io.carillon.bench;

import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.core.http.PoolOptions;
import io.vertx.core.json.JsonObject;
import io.vertx.ext.web.client.WebClient;
import io.vertx.ext.web.client.WebClientOptions;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** Manual triggers through the API. Each carries its number and the time of its sending, for the handler to count. */
final class Triggers implements AutoCloseable {
    private static final int CLIENTS = 64;
    private static final int JOBS = 1000;
    private static final int MOST = 10_000_000;
    private static final long IDLE_GAP_MILLIS = 25;

    private final Stage stage;
    private final Http api;
    private final long[] jobs;
    private final Vertx vertx = Vertx.vertx();
    private final WebClient client =
            WebClient.create(vertx, new WebClientOptions(), new PoolOptions().setHttp1MaxSize(CLIENTS));
    private final AtomicInteger sent = new AtomicInteger();

    private Triggers(Stage stage) {
        this.stage = stage;
        api = stage.api();
        stage.use(Shape.of(JsonObject.of("handler", "triggered")));
        jobs = stage.create(JOBS, stage::job);
    }

    static Row latency(Bench bench) {
        int times = bench.options.rate(200);
        try (Triggers triggers = new Triggers(bench.carillon())) {
            triggers.round(() -> triggers.flood(4, bench.options.warmup(true)));
            Count count;
            try (Profile profile = new Profile(triggers.stage, "trigger")) {
                count = triggers.round(() -> triggers.oneByOne(times));
            }
            return Row.of(
                    "API trigger to handler start, idle",
                    "p50 10 ms",
                    Text.of(
                            "p50 %s, p99 %s; %s",
                            Text.time(count.p50()), Text.time(count.p99()), triggers.account(count)),
                    count.p50() <= 10 && triggers.exact(count));
        }
    }

    /** The rate is taken up to the last handler's start, so triggers that only pile up do not count as speed. */
    static Row throughput(Bench bench) {
        int target = bench.options.rate(6000);
        bench.close();
        try (Triggers triggers = new Triggers(bench.carillon())) {
            Stage stage = triggers.stage;
            triggers.round(() -> triggers.flood(CLIENTS, bench.options.warmup(stage.warm)));
            try (Profile profile = new Profile(stage, "triggers")) {
                Map<String, Long> before = stage.cpuMicros();
                long begin = Time.now();
                Count count = triggers.round(() -> triggers.flood(CLIENTS, bench.options.seconds(10)));
                double rate = count.started() * 1000.0 / Math.max(1, count.lastStart() - begin);
                return new Row(
                        Text.of("Triggers from %d clients", CLIENTS),
                        Text.of("%,d/s", target),
                        Text.of("%,.0f/s, p99 %s; %s", rate, Text.time(count.p99()), triggers.account(count)),
                        "",
                        stage.cpuPerFire(before, count.started()),
                        rate >= target && triggers.exact(count));
            }
        }
    }

    private Count round(Runnable sending) {
        sent.set(0);
        stage.executors.watch(new Window(Time.now(), 1, MOST));
        sending.run();
        Time.within(30 * Time.SECOND, 100, () -> stage.executors.count().started() >= sent.get());
        return stage.executors.count();
    }

    private void oneByOne(int times) {
        for (int i = 0; i < times; i++) {
            Time.sleepUntil(Time.now() + IDLE_GAP_MILLIS);
            send().await();
        }
    }

    private void flood(int clients, int seconds) {
        long end = Time.now() + seconds * Time.SECOND;
        List<Promise<Void>> done =
                Stream.generate(Promise::<Void>promise).limit(clients).toList();
        vertx.runOnContext(started -> done.forEach(each -> sendUntil(end, each)));
        Future.join(done.stream().map(Promise::future).toList()).await();
    }

    private void sendUntil(long end, Promise<Void> done) {
        if (Time.now() >= end || sent.get() >= MOST) {
            done.complete();
        } else {
            send().onComplete(accepted -> sendUntil(end, done), done::fail);
        }
    }

    private Future<Void> send() {
        int number = sent.getAndIncrement();
        return client.postAbs(api.base() + "/api/v1/jobs/" + jobs[number % JOBS] + "/trigger")
                .bearerTokenAuthentication(api.token())
                .timeout(30 * Time.SECOND)
                .sendJsonObject(JsonObject.of("param", number + " " + Time.micros()))
                .compose(response -> response.statusCode() == 202
                        ? Future.succeededFuture()
                        : Future.failedFuture(new IllegalStateException(
                                "A trigger gave " + response.statusCode() + " " + response.bodyAsString())));
    }

    private boolean exact(Count count) {
        return count.started() == sent.get() && count.doubled() == 0;
    }

    private String account(Count count) {
        return Text.of("%,d of %,d started, %,d doubled", count.started(), sent.get(), count.doubled());
    }

    @Override
    public void close() {
        vertx.close().await();
    }
}
