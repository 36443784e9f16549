package io.carillon.executor;

import static org.assertj.core.api.Assertions.assertThat;

import io.carillon.protocol.JobRef;
import io.carillon.protocol.Reply;
import io.carillon.protocol.RunResult;
import io.carillon.protocol.StockLogPage;
import io.carillon.protocol.StockLogRequest;
import io.carillon.protocol.Wire;
import io.vertx.core.json.JsonObject;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class StockAdminTest extends Rig {
    @BeforeEach
    void deployExecutor() {
        deploy(options());
    }

    private static JsonObject stock(long id, String handler, String block) {
        return new JsonObject()
                .put("jobId", 1)
                .put("executorHandler", handler)
                .put("executorBlockStrategy", block)
                .put("executorTimeout", 0)
                .put("logId", id)
                .put("logDateTime", 1_699_982_000_000L)
                .put("glueType", "BEAN");
    }

    @Test
    void aJobsRunsGoOneAtATimeAndEndByCallback() {
        LongStream.rangeClosed(1, 3)
                .forEach(id -> post(id == 2 ? Wire.TRIGGER : Wire.RUN, stock(id, "gated", "UNKNOWN")));
        awaitStart(1);

        assertThat(post(Wire.RUN, stock(1, "gated", "SERIAL_EXECUTION")).msg())
                .isEqualTo("repeate trigger job, logId:1");
        assertThat(post(Wire.RUN, stock(4, "gated", "DISCARD_LATER")).msg())
                .isEqualTo("block strategy effect：Discard Later");
        assertThat(post(Wire.RUN, stock(5, "zz", "SERIAL_EXECUTION")).msg()).startsWith("job handler [zz] not found.");
        assertThat(post(Wire.RUN, stock(6, "", "").put("glueType", "X")).msg()).contains("glueType[X] is not valid.");
        assertThat(post(Wire.IDLE_BEAT, new JobRef(1).toJson()).isOk()).isFalse();
        assertThat(post(Wire.IDLE_BEAT, new JobRef(2).toJson()).isOk()).isTrue();
        assertThat(started).containsExactly(1L);
        gate.countDown();
        assertThat(scheduler.result(3).state()).isEqualTo(RunResult.State.SUCCEEDED);
        assertThat(started).containsExactly(1L, 2L, 3L);
        assertThat(scheduler.stored).doesNotContain(Wire.REPORT);
        assertThat(post(Wire.IDLE_BEAT, new JobRef(1).toJson()).isOk()).isTrue();
    }

    @Test
    void coverEarlyAndKillEndTheRunningAndTheQueued() {
        post(Wire.RUN, stock(1, "gated", "SERIAL_EXECUTION"));
        post(Wire.RUN, stock(2, "gated", "SERIAL_EXECUTION"));
        awaitStart(1);
        post(Wire.RUN, stock(3, "gated", "COVER_EARLY"));
        awaitStart(3);

        assertThat(scheduler.result(1).message()).endsWith("[job running, killed]");
        assertThat(scheduler.result(2).message()).endsWith("[job not executed, in the job queue, killed.]");
        post(Wire.KILL, new JobRef(1).toJson());
        assertThat(scheduler.result(3).state()).isEqualTo(RunResult.State.FAILED);
        assertThat(post(Wire.KILL, new JobRef(1).toJson()).msg()).isEqualTo("job thread already killed.");
    }

    @Test
    void logsAreReadByLineAndCallbacksTakeTheFormThatTheAdminReads() {
        scheduler.wantsWrappedCallbacks = true;
        post(Wire.RUN, stock(1, "echo", "SERIAL_EXECUTION").put("executorParams", "one\ntwo\nthree"));
        scheduler.result(1);

        Reply reply = post(
                Wire.LOG,
                new JsonObject()
                        .put("logId", 1)
                        .put("logDateTim", 1_699_982_000_000L)
                        .put("fromLineNum", 2));
        assertThat(StockLogPage.fromJson(reply.fields().getJsonObject("data")))
                .isEqualTo(new StockLogPage(2, 3, "two\nthree\n", false));
        assertThat(StockLogPage.fromJson(post(Wire.LOG, new StockLogRequest(1, 1_699_982_000_000L, 4).toJson())
                        .payload()))
                .isEqualTo(new StockLogPage(4, 3, "", false));
    }
}
