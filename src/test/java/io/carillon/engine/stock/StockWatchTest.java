package io.carillon.engine.stock;

import static org.assertj.core.api.Assertions.assertThat;

import io.carillon.core.fire.Fire;
import io.carillon.core.fire.FireDetail;
import io.carillon.core.fire.Shard;
import io.carillon.core.fire.Trigger;
import io.carillon.core.group.Executor;
import io.carillon.core.group.ExecutorId;
import io.carillon.core.run.LiveRun;
import io.carillon.core.run.Outcome;
import io.carillon.engine.port.Time;
import io.carillon.engine.port.Transport;
import io.carillon.engine.signal.Alarm;
import io.carillon.engine.signal.Delivery;
import io.carillon.engine.signal.Receipt;
import io.carillon.input.Words;
import io.carillon.protocol.Reply;
import io.carillon.protocol.StockLogPage;
import io.carillon.protocol.StockLogRequest;
import io.carillon.protocol.Wire;
import io.carillon.simulation.VirtualTime;
import io.vertx.core.Future;
import io.vertx.core.json.JsonObject;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** One run on a stand-in for a stock executor, in virtual time. The log texts are as the released jars write them. */
class StockWatchTest {
    private static final long RUN = 7;
    private static final long EARLIER = 6;
    private static final String START = "<br>----------- xxl-job job execute start -----------<br>----------- Param:\n";
    private static final String FINISH =
            START + "<br>----------- xxl-job job execute end(finish) -----------<br>----------- ";
    private static final String LATER_ENTRY =
            "\n2027-01-04 14:00:00 [a.B#c]-[1]-[thread] <br>----------- xxl-job job callback fail\n";

    private final VirtualTime clock = new VirtualTime(Instant.EPOCH);
    private final Map<Long, String> files = new HashMap<>(Map.of(EARLIER, START));
    private final List<String> events = new ArrayList<>();
    private BooleanSupplier idle = () -> true;
    private BooleanSupplier senderGone = () -> true;
    private boolean inherited = true;
    private boolean stopping;
    private boolean out = true;

    @Test
    void aRunThatProvablyNeverStartedIsSentAgainAtOnceAndKeepsItsTurn() {
        assertThat(watch(1000)).containsExactly("resent");
    }

    @Test
    void anExecutorThatWasBusyForAMomentIsSoonAskedAgain() {
        idle = () -> clock.millis() > 100;

        assertThat(watch(900)).containsExactly("resent");
    }

    @Test
    void whileItsSenderMayStillSendItTheJobGoesOnAndTheRunIsLost() {
        senderGone = () -> false;

        assertThat(watch(60_000)).containsExactly("turn freed", "lost: stock.unconfirmed");
    }

    @Test
    void aProofThatComesLateStillCounts() {
        senderGone = () -> clock.millis() > 10_000;

        assertThat(watch(20_000)).containsExactly("turn freed", "resent");
    }

    @Test
    void aWipedLogFolderProvesNothing() {
        files.clear();

        assertThat(watch(60_000)).containsExactly("turn freed", "lost: stock.unconfirmed");
    }

    @Test
    void anExecutorThatWritesOtherLogsProvesNothing() {
        files.put(EARLIER, "whatever the handler logged");

        assertThat(watch(60_000)).containsExactly("turn freed", "lost: stock.unconfirmed");
    }

    @Test
    void aRunThatStartsBetweenTheTwoLooksIsNotSentAgain() {
        clock.after(100, () -> files.put(RUN, START));
        idle = () -> clock.millis() < 100;

        assertThat(watch(60_000)).isEmpty();
    }

    @Test
    void aRunThatARestartCutShortIsLost() {
        inherited = false;
        files.put(RUN, START);

        assertThat(watch(20_000)).containsExactly("turn freed", "lost: stock.restarted");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "Result: handleCode=200, handleMsg = null | 'succeeded: '",
                "Result: handleCode=500, handleMsg = no ledger | failed: no ledger",
                "Result: handleCode=502, handleMsg = job execute timeout | timed_out: job execute timeout",
                "ReturnT:ReturnT [code=200, msg=a, b, content=null] | succeeded: a, b"
            })
    void aResultThatOnlyTheLogHoldsIsTakenFromThere(String line, String ending) {
        files.put(RUN, FINISH + line + LATER_ENTRY);

        assertThat(watch(1000)).containsExactly(ending);
    }

    @Test
    void soIsAnException() {
        files.put(
                RUN,
                START
                        + "<br>----------- JobThread Exception:java.io.IOException: full\n<br>----------- xxl-job job execute end(error) -----------"
                        + LATER_ENTRY);

        assertThat(watch(1000)).containsExactly("failed: java.io.IOException: full");
    }

    @Test
    void anExecutorThatIsBusyForEverDoesNotHoldARunThatNeverArrived() {
        idle = () -> false;

        assertThat(watch(20_000)).containsExactly("lost: stock.noLog");
    }

    @Test
    void aKilledRunEndsAsSoonAsItsExecutorHasLetGoOfIt() {
        inherited = false;
        stopping = true;
        files.put(RUN, START);
        idle = () -> events.contains("kill");

        assertThat(watch(1)).containsExactly("kill", "failed: stock.killed");
    }

    @Test
    void noKillFollowsARunWhoseTurnHasPassedToTheNext() {
        senderGone = () -> false;
        clock.after(5000, () -> stopping = true);

        assertThat(watch(10_000)).containsExactly("turn freed", "failed: stock.killed");
    }

    private List<String> watch(long millis) {
        var watch = new StockWatch(
                new Run(),
                new StandIn(),
                run -> Future.succeededFuture(Optional.of(new ResendEvidence.EarlierRun(EARLIER, 0))
                        .filter(earlier -> senderGone.getAsBoolean())),
                new Clock());
        for (long at = 0; at <= millis; at += 1000) {
            clock.after(at, watch::attend);
        }
        clock.runUntil(millis);
        return events;
    }

    private final class StandIn implements Transport {
        @Override
        public Future<List<Receipt>> deliver(Delivery delivery, boolean slow) {
            throw new AssertionError("A watch sends no runs");
        }

        @Override
        public Future<Reply> call(Executor executor, String path, JsonObject body, Duration deadline) {
            if (path.equals(Wire.KILL)) {
                events.add("kill");
                return Future.succeededFuture(Reply.ok());
            }
            String text = files.get(StockLogRequest.fromJson(body).id());
            return Future.succeededFuture(Reply.okWithPayload((text == null
                            ? new StockLogPage(1, 0, "readLog fail, logFile not exists", true)
                            : new StockLogPage(1, 1, text, false))
                    .toJson()));
        }
    }

    private final class Clock implements Time {
        @Override
        public Instant instant() {
            return Instant.ofEpochMilli(clock.millis());
        }

        @Override
        public long nanos() {
            return clock.nanos();
        }

        @Override
        public void soon(Runnable task) {
            after(0, task);
        }

        @Override
        public void after(long millis, Runnable task) {
            clock.after(millis, task);
        }

        @Override
        public void arm(List<Alarm> alarms) {
            throw new AssertionError("A watch uses no ring");
        }
    }

    private final class Run implements SentRun {
        private final long sentAt = new Clock().ticks();

        @Override
        public LiveRun row() {
            return LiveRun.unrouted(
                    RUN,
                    new Fire(RUN, 1, 1, Trigger.SCHEDULE, Instant.EPOCH, FireDetail.NONE),
                    Shard.WHOLE,
                    1,
                    Instant.EPOCH);
        }

        @Override
        public Executor executor() {
            return new Executor(
                    new ExecutorId("http://127.0.0.1:1/", "one"),
                    1,
                    "billing",
                    true,
                    Executor.Status.UP,
                    "token",
                    List.of());
        }

        @Override
        public long sentAt() {
            return sentAt;
        }

        @Override
        public boolean isConfirmed() {
            return true;
        }

        @Override
        public boolean isInherited() {
            return inherited;
        }

        @Override
        public boolean isStopping() {
            return stopping;
        }

        @Override
        public Future<Boolean> isExecutorIdle() {
            return Future.succeededFuture(idle.getAsBoolean());
        }

        @Override
        public boolean isOut() {
            return out;
        }

        @Override
        public void freeTurn() {
            events.add("turn freed");
        }

        @Override
        public void end(Outcome outcome) {
            events.add(Words.of(outcome.state()) + ": "
                    + (outcome.reason() == null
                            ? outcome.message()
                            : outcome.reason().code()));
            out = false;
        }

        @Override
        public void neverStarted() {
            events.add("resent");
            out = false;
        }
    }
}
