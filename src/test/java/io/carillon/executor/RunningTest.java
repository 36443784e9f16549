package io.carillon.executor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.carillon.protocol.LogPage;
import io.carillon.protocol.Recall;
import io.carillon.protocol.RecallReply;
import io.carillon.protocol.Recent;
import io.carillon.protocol.RecentReply;
import io.carillon.protocol.Reply;
import io.carillon.protocol.RunBatchReply;
import io.carillon.protocol.RunRef;
import io.carillon.protocol.RunResult;
import io.carillon.protocol.Wire;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class RunningTest extends Rig {
    @Test
    void aHandlerSeesItsRunAndItsResultIsReported() {
        AtomicReference<RunContext> seen = new AtomicReference<>();
        deploy(executor(options()).blockingHandler("settle", run -> {
            seen.set(run);
            run.log("shard {} of {}", run.shardIndex(), run.shardTotal());
            run.result("done");
        }));

        RunResult result = resultOf(run(1, "settle", "north")
                .put("shardIndex", 2)
                .put("shardTotal", 8)
                .put("attempt", 3)
                .put("flowParam", "eod")
                .put("businessDate", "2027-01-15")
                .put("inputs", new JsonObject().put("load", "12 rows")));

        assertThat(result.state()).isEqualTo(RunResult.State.SUCCEEDED);
        assertThat(result.message()).isEqualTo("done");
        assertThat(result.log()).matches("\\S+Z shard 2 of 8\n");
        assertThat(result.startedAt()).isPositive().isLessThanOrEqualTo(result.endedAt());
        RunContext run = seen.get();
        assertThat(List.of(
                        run.jobParam(),
                        run.attempt(),
                        run.flowParam(),
                        run.businessDate(),
                        run.parentMessage(),
                        run.scheduledAt()))
                .isEqualTo(List.of(
                        "north",
                        3,
                        "eod",
                        LocalDate.of(2027, 1, 15),
                        "12 rows",
                        Instant.ofEpochMilli(1_800_000_000_000L)));
        eventually().until(() -> !scheduler.registrations.isEmpty());
        assertThat(scheduler.registrations.get(0).handlers())
                .contains("echo", "settle")
                .doesNotContain("command", "http");
        assertThat(scheduler.registrations.get(0).address()).isEqualTo(address).startsWith("http://127.0.0.1:");
    }

    @Test
    void aRehearsalCallsNoHandlerAndLeavesNoTrace() {
        deploy(options());
        gate.countDown();
        String real = instance;
        instance = Wire.rehearsing(real);
        assertThat(send(run(1, "gated"), run(2, "gated"))).isEmpty();
        instance = real;

        assertThat(resultOf(run(2, "gated")).state()).isEqualTo(RunResult.State.SUCCEEDED);

        assertThat(started).containsExactly(2L);
        assertThat(RecentReply.fromJson(post(Wire.RECENT, new Recent(60_000, 0).toJson())
                                .fields())
                        .runs())
                .extracting(RecentReply.Item::id)
                .containsExactly(2L);
    }

    @Test
    void everyWayOfFailingGivesItsReason() {
        deploy(executor(options())
                .handler("nothing", run -> null)
                .handler("text", run -> Future.failedFuture("no rows"))
                .blockingHandler("error", run -> {
                    throw new AssertionError("broken", new IOException("disk"));
                }));

        assertThat(resultOf(run(1, "fail", "as asked")).message()).isEqualTo("as asked");
        assertThat(resultOf(run(2, "nothing")).message()).contains("returned null");
        assertThat(resultOf(run(3, "text")).message()).isEqualTo("no rows");
        assertThat(resultOf(run(4, "error")).message()).contains("AssertionError: broken", "IOException: disk");
        assertThat(scheduler.result(4).log()).contains("\tat ");
        assertThat(resultOf(run(5, "ecko")).message()).contains("sleep", "did you mean \"echo\"");
        assertThat(resultOf(run(6, "sleep", "soon")).message()).startsWith("param: expected a whole number");
        assertThat(scheduler.results).extracting(RunResult::state).containsOnly(RunResult.State.FAILED);
    }

    @Test
    void aRunStartsOnceHoweverOftenItIsSentOrRecalled() {
        deploy(options());
        send(run(1, "gated"), run(1, "gated"));
        send(run(1, "gated"));
        gate.countDown();
        scheduler.result(1);
        assertThat(send(run(1, "gated").put("route", 5))).isEmpty();

        Reply recalled = post(
                Wire.RECALL,
                new Recall(instance, System.currentTimeMillis(), List.of(new RunRef(1, 0), new RunRef(2, 1))).toJson());
        assertThat(RecallReply.fromJson(recalled.fields()).notStarted()).containsExactly(2L);
        assertThat(send(run(2, "gated").put("route", 1))).containsEntry(2L, RunBatchReply.Why.STALE);
        resultOf(run(2, "gated").put("route", 2));
        assertThat(started).containsExactlyInAnyOrder(1L, 2L);
    }

    @Test
    void badCallsAreRefusedWholeAndStartNothing() {
        deploy(options());
        JsonObject batch =
                new JsonObject().put("instance", instance).put("sentAt", 1).put("runs", JsonArray.of(run(1, "gated")));

        assertThat(post(Wire.RUNS, "guess", batch.toBuffer()).msg()).isEqualTo(Wire.WRONG_TOKEN);
        assertThat(post(Wire.RUNS, batch.copy().put("instance", "earlier")).wrongInstance())
                .isTrue();
        assertThat(post(Wire.RUNS, TOKEN, Buffer.buffer("{nope")).msg()).startsWith("request error");
        assertThat(post("/runBatch", batch).msg()).isEqualTo("invalid request, uri-mapping(/runBatch) not found.");
        batch.getJsonArray("runs").add(run(2, "gated").put("jobId", "x"));
        assertThat(post(Wire.RUNS, batch).msg()).contains("runs[1].jobId: expected a whole number");
        resultOf(run(3, "echo"));
        assertThat(started).isEmpty();
    }

    @Test
    void aStoppedRunIsReportedOnlyWhenItsHandlerHasEnded() {
        deploy(options().workers(1).maxQueuedRuns(1));
        assertThat(send(run(1, "stubborn"), run(2, "gated"), run(3, "gated")))
                .isEqualTo(Map.of(3L, RunBatchReply.Why.FULL));
        awaitStart(1);
        stop(2);
        stop(1);

        assertThat(scheduler.result(2).state()).isEqualTo(RunResult.State.KILLED);
        eventually().until(() -> scheduler.updates.stream().anyMatch(update -> update.id() == 1 && update.stopping()));
        assertThat(scheduler.results).hasSize(1);
        gate.countDown();
        assertThat(scheduler.result(1).state()).isEqualTo(RunResult.State.KILLED);
        assertThat(scheduler.result(1).message()).isEqualTo("Killed by an operator");
        assertThat(resultOf(run(3, "gated")).state()).isEqualTo(RunResult.State.SUCCEEDED);
        assertThat(started).containsExactly(1L, 3L);
    }

    @Test
    void aTimeoutEndsBothKindsOfHandlerAndCountsFromTheStart() {
        deploy(options().maxAsyncRuns(1));
        send(
                run(1, "gated").put("timeoutMs", 100),
                run(2, "sleep", "600000").put("timeoutMs", 300),
                run(3, "echo").put("timeoutMs", 200));

        assertThat(scheduler.result(1).state()).isEqualTo(RunResult.State.TIMED_OUT);
        assertThat(scheduler.result(2).message()).isEqualTo("Timed out after 300ms");
        assertThat(scheduler.result(3).state()).isEqualTo(RunResult.State.SUCCEEDED);
        assertThat(scheduler.result(3).startedAt())
                .isGreaterThanOrEqualTo(scheduler.result(2).endedAt());
    }

    @Test
    void progressIsCoalescedAndTheLogCanBeFollowed() {
        deploy(executor(options()).blockingHandler("work", run -> {
            IntStream.rangeClosed(1, 60_000).forEach(i -> run.progress(i / 1000, "row " + i));
            run.log("结算");
            started.add(run.id());
            gate.await();
            IntStream.range(0, 30_000).forEach(i -> run.log("第 {} 行", i));
        }));
        send(run(1, "work"));
        awaitStart(1);

        LogPage first = page(1, 0, 1000);
        assertThat(first.text()).endsWith("结算\n");
        assertThat(first.running()).isTrue();
        eventually()
                .until(() -> scheduler.updates.stream()
                        .anyMatch(update -> "row 60000".equals(update.note()) && update.progress() == 60));
        assertThat(scheduler.updates).hasSizeLessThan(100);
        gate.countDown();
        String tail = scheduler.result(1).log();
        assertThat(tail).endsWith("第 29999 行\n").doesNotContain("\ufffd");
        assertThat(tail.getBytes(UTF_8).length).isBetween(Wire.LOG_TAIL_BYTES - 3, Wire.LOG_TAIL_BYTES);
        StringBuilder rest = new StringBuilder();
        for (LogPage page = page(1, first.nextOffset(), 100_001);
                !page.text().isEmpty();
                page = page(1, page.nextOffset(), 100_001)) {
            rest.append(page.text());
        }
        assertThat(rest.toString().lines().map(line -> line.substring(line.indexOf(' ') + 1)))
                .isEqualTo(IntStream.range(0, 30_000)
                        .mapToObj(i -> "第 " + i + " 行")
                        .toList());
    }

    @Test
    void aLogFileIsMadeOnlyWhenSomethingIsLoggedAndIsDeletedByAge() throws IOException {
        Path old = Files.createDirectories(dataDir.resolve("billing/logs/2020-01-01"));
        Files.setLastModifiedTime(Files.writeString(old.resolve("8.log"), "old"), FileTime.fromMillis(0));
        Path rerun = Files.writeString(old.resolve("9.log"), "a rerun of an old instant");
        deploy(options());

        assertThat(resultOf(run(1, "sleep", "1")).log()).isNull();
        assertThat(resultOf(run(2, "echo", "a {} b")).log()).endsWith(" a {} b\n");
        assertThat(page(1, 0, 100).found()).isFalse();
        eventually()
                .ignoreExceptions()
                .untilAsserted(() -> assertThat(files(".log"))
                        .containsExactlyInAnyOrder(rerun, dataDir.resolve("billing/logs/2027-01-15/2.log")));
    }

    @Test
    void aLogThatTheDiskRefusesStillTravelsWithTheResult() throws IOException {
        Files.writeString(
                Files.createDirectories(dataDir.resolve("billing/logs")).resolve("2027-01-15"), "a file in the way");
        deploy(options());
        assertThat(resultOf(run(1, "echo", "x".repeat(50_000) + "end")).log()).endsWith("xend\n");
    }

    @Test
    void aHugeOddMessageIsCutAndDoesNotBlockItsBatch() {
        deploy(executor(options()).handler("odd", run -> Future.succeededFuture("\0\\😀\ud83d".repeat(200_000))));
        send(run(1, "odd"), run(2, "echo", "fine"));

        assertThat(scheduler.result(1).message())
                .hasSizeLessThanOrEqualTo(15_000)
                .startsWith("\ufffd\\😀\ufffd");
        assertThat(scheduler.result(2).message()).isEqualTo("fine");
    }

    @Test
    void aBurstFitsBesideTwentyThousandLongRuns() {
        Queue<Promise<Void>> open = new ConcurrentLinkedQueue<>();
        deploy(executor(options())
                .blockingHandler("noop", run -> started.add(run.id()))
                .handler("long", run -> Future.<Void>future(open::add)));
        for (int from = 0; from < 70_000; from += 1000) {
            String handler = from < 20_000 ? "long" : "noop";
            assertThat(send(LongStream.range(from, from + 1000)
                            .mapToObj(id -> run(id, handler))
                            .toArray(JsonObject[]::new)))
                    .isEmpty();
        }

        eventually().until(() -> scheduler.results.size() >= 50_000 && open.size() == 20_000);
        open.forEach(Promise::complete);
        eventually()
                .until(() -> scheduler.results.stream()
                                .mapToLong(RunResult::id)
                                .distinct()
                                .count()
                        == 70_000);
        assertThat(started.size()).isEqualTo(50_000);
        assertThat(scheduler.largestReport.get()).isLessThanOrEqualTo(Wire.MAX_REPORT_ITEMS);
    }

    @Test
    void slowBlockingRunsSpreadOverEveryWorkerAndNoMore() {
        deploy(options().workers(20));
        send(LongStream.range(0, 30).mapToObj(id -> run(id, "gated")).toArray(JsonObject[]::new));

        eventually().until(() -> scheduler.updates.size() >= 20);
        assertThat(started).hasSize(20);
    }
}
