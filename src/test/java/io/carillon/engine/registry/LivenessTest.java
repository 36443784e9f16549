package io.carillon.engine.registry;

import static org.assertj.core.api.Assertions.assertThat;

import io.carillon.core.group.Executor;
import io.carillon.core.group.ExecutorId;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class LivenessTest {
    private static final long SECOND = Duration.ofSeconds(1).toNanos();
    private static final ExecutorStore.Entry LONG_SILENT = silentFor(Duration.ofHours(1));

    private final Liveness liveness = new Liveness(0);
    private long now;

    @Test
    void aNodeThatHasListenedThroughoutGoesByTheStoredSilence() {
        read(100, false);
        assertThat(liveness.isGone(silentFor(Duration.ofSeconds(15)))).isFalse();
        assertThat(liveness.isGone(silentFor(Duration.ofSeconds(16)))).isTrue();
        assertThat(liveness.isProbed(silentFor(Duration.ofSeconds(89)))).isTrue();
        assertThat(liveness.isProbed(silentFor(Duration.ofSeconds(91)))).isFalse();
    }

    @Test
    void aNewNodeListensBeforeItDropsAnyone() {
        assertThatSilenceCountsFromNow();
    }

    @Test
    void silenceCountsAnewAfterATimeWithoutConnections() {
        read(100, false);
        now += 6 * SECOND;
        liveness.read(now, false);
        assertThatSilenceCountsFromNow();
    }

    @Test
    void silenceCountsAnewAfterReadsSucceededAndWritesDidNot() {
        read(100, false);
        read(30, true);
        assertThatSilenceCountsFromNow();
    }

    @Test
    void oneSlowReadDoesNotKeepADeadExecutor() {
        read(100, false);
        now += 4 * SECOND;
        liveness.read(now, false);
        assertThat(liveness.isGone(LONG_SILENT)).isTrue();
    }

    private void assertThatSilenceCountsFromNow() {
        read(15, false);
        assertThat(liveness.isGone(LONG_SILENT)).isFalse();
        read(1, false);
        assertThat(liveness.isGone(LONG_SILENT)).isTrue();
        read(74, false);
        assertThat(liveness.isProbed(LONG_SILENT)).isTrue();
        read(1, false);
        assertThat(liveness.isProbed(LONG_SILENT)).isFalse();
    }

    private void read(int seconds, boolean stalled) {
        for (int i = 0; i < seconds; i++) {
            now += SECOND;
            liveness.read(now, stalled);
        }
    }

    private static ExecutorStore.Entry silentFor(Duration silence) {
        Executor stock = new Executor(
                new ExecutorId("http://127.0.0.1:9999/", "a"), 1, "billing", true, Executor.Status.UP, "", List.of());
        return new ExecutorStore.Entry(stock, false, Instant.EPOCH, silence, silence);
    }
}
