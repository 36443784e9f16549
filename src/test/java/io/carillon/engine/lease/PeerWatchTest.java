package io.carillon.engine.lease;

import static org.assertj.core.api.Assertions.assertThat;

import io.carillon.core.cluster.LeaseStore;
import io.carillon.core.cluster.Renewal;
import java.util.List;
import org.junit.jupiter.api.Test;

class PeerWatchTest {
    private static final long MILLI = 1_000_000;
    private final PeerWatch watch = new PeerWatch();

    @Test
    void aCounterThatStandsStillForALeaseIsSilent() {
        for (long at = 0; at < 3000; at += 500) {
            assertThat(see(at, 7, false)).isEmpty();
        }
        assertThat(see(3000, 7, false)).containsExactly(new LeaseStore.Silent("peer", 7, true));
        assertThat(see(3500, 8, false)).isEmpty();
    }

    @Test
    void oneMissedRenewalIsNoticedOnlyByANodeWhoseOwnHaveBeenSteady() {
        for (long at = 0; at <= 3000; at += 500) {
            see(at, at, false);
        }
        assertThat(see(3500, 3000, false)).containsExactly(new LeaseStore.Silent("peer", 3000, false));
        assertThat(see(5000, 3000, false)).isEmpty();
        assertThat(see(5500, 3000, false)).isEmpty();
    }

    @Test
    void aPauseOfTheDatabaseEvictsNobody() {
        see(0, 7, false);

        assertThat(see(60_000, 7, true)).isEmpty();
        assertThat(see(60_500, 7, true)).isEmpty();
    }

    @Test
    void aNodeThatHasJustStartedDoesNotWaitForOneLongGone() {
        assertThat(see(0, 7, true)).hasSize(1);
    }

    private List<LeaseStore.Silent> see(long millis, long beat, boolean longGone) {
        return watch.silent(List.of(new Renewal.Peer("peer", beat, longGone)), millis * MILLI, (millis + 5) * MILLI);
    }
}
