package io.carillon.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Set;
import org.junit.jupiter.api.Test;

class FaultsIT {
    private static final long SEED = 4;
    private static final Path FOLDER = Path.of("target", "faults", "short-run");

    @Test
    void noFireIsLostOrDoubledWhileNodesDieAndFreezeJobsAreEditedAndRepliesAreDropped() {
        Verdict verdict = Trial.run(new Medley(), Set.of(Cluster.Feature.EXECUTOR_PROXIES), Size.QUICK, SEED, FOLDER);

        assertThat(verdict.findings())
                .as("see %s", FOLDER)
                .filteredOn(finding -> finding.rule().weight == Finding.Weight.CORRECTNESS
                        || finding.rule().weight == Finding.Weight.HARNESS)
                .isEmpty();
        assertThat(verdict.started).isGreaterThan(500);
        assertThat(verdict.started + verdict.explained).isEqualTo(verdict.due);
    }

    private static final class Medley implements Scenario {
        @Override
        public void inject(Trial trial) {
            NodeKills.kill(trial, 2);
            new JobEdits().editFor(trial, 3000);
            Member frozen = trial.anyOf(trial.cluster.nodes);
            NodeFreezes.freezeWithLocks(trial, frozen);
            NodeFreezes.wakeLater(trial, frozen);
            FaultProxy proxy = trial.anyOf(trial.cluster.toExecutor);
            proxy.set(FaultProxy.Mode.DROP_REPLIES);
            Cluster.await("a reply to drop", () -> proxy.takeSpoiled() > 0);
            proxy.set(FaultProxy.Mode.PASS);
        }

        /** The promise is all: on a slow machine a lease may lapse, and fires be passed over on record. */
        @Override
        public void judge(Trial trial, Evidence evidence) {}
    }
}
