package io.carillon.faults;

import java.util.List;

/** Damages two stored jobs behind the nodes' backs, then restarts the nodes so that none remembers them whole. */
final class CorruptJobs implements Scenario {
    private static final List<String> DAMAGE = List.of(
            "'[\"not a job\"]'",
            "jsonb_set(spec, '{schedule}', '{\"cron\": \"* * * * * ?\", \"zone\": \"Atlantis/Poseidonia\"}')");

    private List<Plan> damaged = List.of();

    @Override
    public void inject(Trial trial) {
        damaged = trial.workload.create(Workload.drafts(Plan.Kind.DAMAGED, DAMAGE.size(), 1000, TrueClock.now()));
        TrueClock.sleep(1500);
        Runnable damage = () -> {
            for (int i = 0; i < damaged.size(); i++) {
                trial.cluster
                        .database()
                        .number(
                                "update job set spec = " + DAMAGE.get(i) + " where id = ?",
                                damaged.get(i).id());
            }
            RollingRestart.restartNodes(trial);
            for (Plan job : damaged) {
                trial.verdict.require(
                        TrueClock.within(20_000, () -> isFlagged(trial, job)),
                        Finding.Rule.UNMET,
                        job.name() + " is not flagged");
            }
            // Runs that were written ahead, and the record of the first instant that was not, lie up to 6 s away.
            TrueClock.sleep(7000);
        };
        trial.workload.change(
                damaged.get(0),
                Timeline.Grid.PAUSED,
                () -> trial.workload.change(damaged.get(1), Timeline.Grid.PAUSED, damage));
    }

    @Override
    public void judge(Trial trial, Evidence evidence) {
        trial.demandAllRan(evidence, record -> damaged.stream().anyMatch(job -> job.id() == record.jobId()));
        trial.verdict.note(damaged.stream().filter(job -> isFlagged(trial, job)).count() + " of " + damaged.size()
                + " damaged jobs flagged");
    }

    private static boolean isFlagged(Trial trial, Plan job) {
        return trial.cluster.api.get("/jobs/" + job.id()).getValue("problem") != null;
    }
}
