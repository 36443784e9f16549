package io.carillon.faults;

import io.carillon.executor.ExecutorVerticle;
import io.carillon.executor.RunContext;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Objects;

/** An application that embeds the executor, with one handler that writes a {@link Journal}. */
public final class JournalExecutor {
    static final String HANDLER = "journal";

    private final Vertx vertx;
    private final Journal journal;

    private JournalExecutor(Vertx vertx, Journal journal) {
        this.vertx = vertx;
        this.journal = journal;
    }

    /** Takes the executor's options as JSON, the journal's file, the true clock's offset and whether to buffer. */
    public static void main(String[] args) throws IOException {
        TrueClock clock = new TrueClock(Long.parseLong(args[2]));
        Journal journal = new Journal(Path.of(args[1]), clock, Boolean.parseBoolean(args[3]));
        Vertx vertx = Vertx.vertx(new VertxOptions().setEventLoopPoolSize(1));
        var verticle = new ExecutorVerticle(new JsonObject(args[0]))
                .handler(HANDLER, new JournalExecutor(vertx, journal)::handle);
        String deployment = vertx.deployVerticle(verticle).await();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            vertx.undeploy(deployment).await();
            try {
                journal.flush();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }));
        System.out.println(Instant.now() + " The journal executor is serving at " + verticle.address());
    }

    static String param(long millis, int failures, String key) {
        return millis + " " + failures + " " + key;
    }

    private Future<?> handle(RunContext run) {
        String[] param = run.jobParam().split(" ");
        journal.start(
                run,
                Objects.requireNonNullElse(run.flowParam(), Objects.requireNonNullElse(parentFire(run), param[2])));
        long millis = Long.parseLong(param[0]);
        Future<Void> worked = millis == 0 ? Future.succeededFuture() : vertx.timer(millis);
        return worked.compose(done -> {
            boolean succeeded = run.attempt() > Integer.parseInt(param[1]);
            run.result(String.valueOf(run.fireId()));
            journal.end(run, succeeded);
            return succeeded ? Future.succeededFuture() : Future.failedFuture("Failed on purpose");
        });
    }

    /** Every shard of a parent gives its fire's id as its message. */
    private static String parentFire(RunContext run) {
        String message = run.parentMessage();
        return message == null ? null : message.lines().findFirst().orElse(Start.NO_KEY);
    }
}
