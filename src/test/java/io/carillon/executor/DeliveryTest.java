package io.carillon.executor;

import static org.assertj.core.api.Assertions.assertThat;

import io.carillon.executor.impl.report.SpoolFolder;
import io.carillon.protocol.Registration;
import io.carillon.protocol.RunBatchReply;
import io.carillon.protocol.RunRef;
import io.carillon.protocol.RunResult;
import io.carillon.protocol.Wire;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class DeliveryTest extends Rig {
    private void awaitSpool() {
        eventually().ignoreExceptions().until(() -> !files(".report.json").isEmpty());
    }

    @Test
    void resultsAreSpooledDuringAnOutageAndDeliveredAfterIt() {
        scheduler.mode = StandInScheduler.Mode.FAILING;
        deploy(options());
        send(run(1, "echo", "kept"));
        awaitSpool();

        scheduler.mode = StandInScheduler.Mode.UP;
        assertThat(scheduler.result(1).message()).isEqualTo("kept");
        eventually().ignoreExceptions().until(() -> files(".json").isEmpty() && !scheduler.registrations.isEmpty());
        assertThat(resultOf(run(2, "echo", "next")).message()).isEqualTo("next");
    }

    @Test
    void aRunWhoseSpooledResultIsDamagedStillEnds() throws IOException {
        scheduler.mode = StandInScheduler.Mode.FAILING;
        deploy(options());
        send(run(1, "echo", "kept"));
        awaitSpool();
        Files.writeString(files(".report.json").get(0), "{\"res");
        eventually().ignoreExceptions().until(() -> !files(".unreadable").isEmpty());

        scheduler.mode = StandInScheduler.Mode.UP;
        assertThat(scheduler.result(1).message()).contains("damaged");
    }

    @Test
    void aSpoolOutlivesARestartAndGoesBeforeTheFirstRegistration() throws IOException {
        scheduler.mode = StandInScheduler.Mode.FROZEN;
        deploy(options());
        send(run(1, "echo", "kept"));
        undeploy().await();
        Path spool = files(".report.json").get(0).getParent();
        Files.writeString(spool.resolve("0-torn.report.json"), "{\"res");
        Files.writeString(spool.resolve("0-later.report.json"), "{\"format\":2}");

        scheduler.mode = StandInScheduler.Mode.UP;
        deploy(options());

        eventually().until(() -> scheduler.stored.contains(Wire.REGISTRY));
        assertThat(scheduler.stored).startsWith(Wire.REPORT);
        assertThat(scheduler.result(1).log()).contains("kept");
        assertThat(files(".unreadable")).hasSize(2);
    }

    @Test
    void withNoRoomInTheSpoolResultsWaitInMemory() throws IOException {
        scheduler.mode = StandInScheduler.Mode.FAILING;
        deploy(options().maxSpoolMegabytes(0));
        send(run(1, "echo", "kept"));
        eventually().until(() -> scheduler.requests.get() > 5);
        assertThat(files(".json")).isEmpty();

        scheduler.mode = StandInScheduler.Mode.UP;
        assertThat(scheduler.result(1).message()).isEqualTo("kept");
    }

    @Test
    void executorsInOneDataDirectoryKeepTheirSpoolsApart() throws IOException {
        SpoolFolder first = SpoolFolder.claim(dataDir);
        SpoolFolder second = SpoolFolder.claim(dataDir);
        Files.writeString(second.path().resolve("1.report.json"), "{}");
        first.lock().close();
        SpoolFolder whileSecondLives = SpoolFolder.claim(dataDir);
        whileSecondLives.lock().close();
        second.lock().close();
        SpoolFolder afterwards = SpoolFolder.claim(dataDir);
        afterwards.lock().close();

        assertThat(second.path()).isNotEqualTo(first.path());
        assertThat(whileSecondLives.found()).isEmpty();
        assertThat(afterwards.found()).hasSize(1);
    }

    @Test
    void aFrozenNodeIsPassedOverAndThenLeftAlone() {
        StandInScheduler frozen = new StandInScheduler(vertx, new HttpServerOptions());
        frozen.mode = StandInScheduler.Mode.FROZEN;
        deploy(options().scheduler(frozen.url, scheduler.url));

        assertThat(resultOf(run(1, "echo")).state()).isEqualTo(RunResult.State.SUCCEEDED);
        LongStream.range(2, 12).forEach(id -> resultOf(run(id, "echo")));
        assertThat(frozen.requests.get()).isBetween(1, 6);
    }

    @Test
    void aBatchTooLargeForAProxyGoesInPieces() {
        scheduler.maxBody = 30_000;
        deploy(options());
        send(LongStream.range(0, 20)
                .mapToObj(id -> run(id, "echo", "x".repeat(5000)))
                .toArray(JsonObject[]::new));

        eventually().untilAsserted(() -> assertThat(scheduler.results).hasSize(20));
    }

    @Test
    void eitherTokenWorksInBothDirectionsDuringARotation() {
        deploy(options().token("the-new-token").previousToken(TOKEN));
        assertThat(resultOf(run(1, "echo", "old")).message()).isEqualTo("old");

        scheduler.token = "the-new-token";
        assertThat(resultOf(run(2, "echo", "new")).message()).isEqualTo("new");
        assertThat(post(Wire.BEAT, "the-new-token", Buffer.buffer()).isOk()).isTrue();
    }

    @Test
    void drainingHandsBackQueuedRunsFinishesTheOthersAndLeavesClean() {
        deploy(options().workers(1));
        send(run(1, "gated"), run(2, "gated").put("route", 4));
        awaitStart(1);
        eventually().until(() -> !scheduler.registrations.isEmpty());

        Future<Void> drained = undeploy();
        eventually()
                .until(() -> !scheduler.returned.isEmpty()
                        && scheduler.registrations.stream().anyMatch(Registration::draining));
        assertThat(scheduler.returned).containsExactly(new RunRef(2, 4));
        assertThat(send(run(1, "gated"), run(2, "gated").put("route", 4), run(3, "echo")))
                .isEqualTo(Map.of(2L, RunBatchReply.Why.STALE, 3L, RunBatchReply.Why.DRAINING));
        assertThat(scheduler.removals).isEmpty();
        gate.countDown();
        drained.await();

        assertThat(scheduler.result(1).state()).isEqualTo(RunResult.State.SUCCEEDED);
        assertThat(scheduler.removals).singleElement().matches(Registration::clean);
        assertThat(scheduler.stored).endsWith(Wire.REGISTRY_REMOVE);
        assertThat(started).containsExactly(1L);
    }

    @Test
    void runsThatOutlastTheDrainAreCancelledAndOneThatIgnoresItMakesTheLeaveUnclean() {
        deploy(options().drainTimeout(Duration.ofMillis(50)));
        send(run(1, "gated"), run(2, "stubborn"));
        eventually().until(() -> started.size() == 2 && !scheduler.registrations.isEmpty());

        undeploy().await();

        assertThat(scheduler.results)
                .singleElement()
                .matches(result -> result.id() == 1
                        && result.state() == RunResult.State.FAILED
                        && result.message().contains("drainTimeout"));
        assertThat(scheduler.removals).singleElement().matches(removal -> !removal.clean());
    }

    @Test
    void closingVertxDrainsToo() {
        Vertx own = Vertx.vertx();
        ExecutorVerticle executor = executor(options());
        own.deployVerticle(executor).await();
        eventually().until(() -> !scheduler.registrations.isEmpty());
        address = executor.address();
        instance = scheduler.registrations.get(0).instance();
        send(run(1, "gated"));
        awaitStart(1);

        Future<Void> closed = own.close();
        eventually().until(() -> scheduler.registrations.stream().anyMatch(Registration::draining));
        gate.countDown();
        closed.await();

        assertThat(scheduler.results).extracting(RunResult::state).containsExactly(RunResult.State.SUCCEEDED);
        assertThat(scheduler.removals).singleElement().matches(Registration::clean);
    }
}
