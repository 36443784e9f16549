package io.carillon.executor.impl.run;

import static org.assertj.core.api.Assertions.assertThat;

import io.carillon.protocol.Ask;
import io.carillon.protocol.AskReply;
import io.carillon.protocol.JsonBody;
import io.carillon.protocol.Recall;
import io.carillon.protocol.RecallReply;
import io.carillon.protocol.Recent;
import io.carillon.protocol.RecentReply;
import io.carillon.protocol.Reply;
import io.carillon.protocol.RunBatch;
import io.carillon.protocol.RunBatchReply;
import io.carillon.protocol.RunRef;
import io.carillon.protocol.RunRequest;
import io.carillon.protocol.RunResult;
import io.carillon.protocol.Wire;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.json.JsonObject;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class SeenRunsTest {
    private static final long DAY = 86_400_000;

    private final AtomicLong now = new AtomicLong(-5000);
    private final SeenRuns seen = new SeenRuns(now::get);
    private final List<Long> started = new ArrayList<>();

    /** False if the run was refused as stale. */
    private boolean send(long id, long sentAt) {
        RunRequest run = RunRequest.fromJson(
                JsonObject.of("id", id, "jobId", 7, "handler", "h", "scheduledAt", id * 10, "shardIndex", 2));
        Reply reply = seen.run(new RunBatch("", sentAt, List.of(run)), fresh -> {
            seen.accept(fresh);
            started.add(fresh.id());
            return null;
        });
        return RunBatchReply.fromJson(reply.fields()).refused().isEmpty();
    }

    private boolean recall(long id, long sentAt) {
        Reply reply = seen.recall(new Recall("", sentAt, List.of(new RunRef(id, 0))));
        return reply.isOk() && RecallReply.fromJson(reply.fields()).notStarted().contains(id);
    }

    private void finish(long id) {
        RunResult result = new RunResult(id, RunResult.State.SUCCEEDED, "done " + id, 1, 2, "a log");
        seen.ended(result);
        seen.acknowledge(List.of(result));
    }

    private AskReply ask(Long... ids) {
        return AskReply.fromJson(seen.ask(new Ask("", List.of(ids))).fields());
    }

    private RecentReply recent(long withinMs) {
        return RecentReply.fromJson(seen.recent(new Recent(withinMs, 0)).fields());
    }

    @Test
    void anIdIsKeptUntilLongAfterItsAcknowledgementAndOlderSendsAreThenStale() {
        send(1, 1000);
        now.addAndGet(3_600_000);
        assertThat(seen.knows(1)).isTrue();
        finish(1);
        now.addAndGet(29_000);
        assertThat(send(1, 999)).isTrue();
        now.addAndGet(1000);
        assertThat(send(1, 3_600_500))
                .as("a resend from just before the acknowledgement")
                .isFalse();
        assertThat(recall(1, 3_600_500)).isFalse();
        assertThat(send(2, 3_631_000)).isTrue();
        assertThat(started).containsExactly(1L, 2L);
    }

    @Test
    void tellsWhatItHoldsAndHowRunsEndedForTenMinutes() {
        LongStream.of(1, 2, 3).forEach(id -> send(id, 0));
        finish(1);
        seen.handBack(new RunRef(3, 0));
        recall(9, 0);
        now.addAndGet(RecentRuns.MEMORY_MS);
        assertThat(ask(1L, 2L, 3L, 4L))
                .isEqualTo(new AskReply(
                        List.of(2L),
                        List.of(new RunResult(1, RunResult.State.SUCCEEDED, "done 1", 1, 2, null)),
                        Long.MAX_VALUE));
        assertThat(recent(DAY))
                .isEqualTo(new RecentReply(
                        List.of(
                                new RecentReply.Item(
                                        1,
                                        1,
                                        7,
                                        10,
                                        2,
                                        1,
                                        1,
                                        "schedule",
                                        ask(1L).results().get(0)),
                                new RecentReply.Item(2, 2, 7, 20, 2, 1, 1, "schedule", null)),
                        false,
                        9,
                        Long.MAX_VALUE));
        assertThat(recent(1000).runs()).hasSize(1);
        now.addAndGet(1);
        assertThat(ask(1L)).isEqualTo(new AskReply(List.of(), List.of(), RecentRuns.MEMORY_MS));
    }

    @Test
    void theFullestMemoryComesInPages() {
        for (long id = 1; id <= RecentRuns.MAX_ENDED + 1; id++) {
            send(id, 0);
            finish(id);
        }
        List<Long> ids = new ArrayList<>();
        for (boolean more = true; more; ) {
            Buffer body = seen.recent(new Recent(DAY, ids.isEmpty() ? 0 : ids.get(ids.size() - 1)))
                    .toJson()
                    .toBuffer();
            assertThat(body.length()).isLessThan(Wire.BATCH_BYTES);
            RecentReply page = RecentReply.fromJson(JsonBody.decode(body));
            assertThat(page.reachMs()).isZero();
            page.runs().forEach(run -> ids.add(run.id()));
            more = page.more();
        }
        assertThat(ids).hasSize(RecentRuns.MAX_ENDED).isSorted().startsWith(2L);
    }

    /** Sends are made while their run is live, and arrive in any order and minutes late. */
    @Property(tries = 200, seed = "1")
    void noRunStartsTwiceOrAfterItsRecall(@ForAll long seed) {
        // jqwik would use one instance for all tries.
        new SeenRunsTest().play(seed);
    }

    private void play(long seed) {
        record Send(long id, long sentAt) {}
        Random random = new Random(seed);
        List<Send> travelling = new ArrayList<>();
        Set<Long> recalled = new HashSet<>();
        Set<Long> over = new HashSet<>();
        send(-1, 0);
        for (int step = 0; step < 400; step++) {
            long time = now.addAndGet(random.nextInt(4000));
            long at = time + 77_777;
            long id = step / 8 + random.nextInt(5) * 63L;
            if (!over.contains(id)) {
                travelling.add(new Send(id, at));
            }
            send(-2 - step, at);
            if (random.nextInt(10) == 0 && !over.contains(id) && recall(id, at)) {
                recalled.add(id);
                over.add(id);
            } else if (random.nextBoolean() && started.contains(id) && over.add(id)) {
                finish(id);
            } else if (random.nextBoolean() && !travelling.isEmpty()) {
                Send send = travelling.remove(random.nextInt(travelling.size()));
                send(send.id(), send.sentAt());
            }
        }
        assertThat(started).anyMatch(id -> id >= 0).doesNotHaveDuplicates().noneMatch(recalled::contains);
    }
}
