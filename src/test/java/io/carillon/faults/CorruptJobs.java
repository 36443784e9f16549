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
        Workload workload = trial.workload;
        damaged = workload.create(Workload.drafts(Plan.Kind.DAMAGED, DAMAGE.size(), 1000, TrueClock.now()));
        TrueClock.sleep(1500);
        workload.change(
                damaged.get(0),
                Timeline.Grid.PAUSED,
                () -> workload.change(damaged.get(1), Timeline.Grid.PAUSED, () -> damage(trial)));
    }

    @Override
    public void judge(Trial trial, Evidence evidence) {
        trial.demandAllRan(evidence, record -> damaged.stream().anyMatch(job -> job.id() == record.jobId()));
        trial.verdict.note(damaged.stream().filter(job -> isFlagged(trial, job)).count() + " of " + damaged.size()
                + " damaged jobs flagged");
    }

    /** Returns once the damaged jobs have stopped firing. */
    private void damage(Trial trial) {
        Inspector database = trial.cluster.database();
        for (int i = 0; i < damaged.size(); i++) {
            database.number(
                    "update job set spec = " + DAMAGE.get(i) + " where id = ?",
                    damaged.get(i).id());
        }
        RollingRestart.restartNodes(trial);
        for (Plan job : damaged) {
            boolean stopped = TrueClock.within(30_000, () -> database.number("""
                    select (select count(*) from live_run where job_id = ?) + count(next_at) from job_schedule where job_id = ?
                    """, job.id(), job.id()) == 0);
            trial.verdict.require(stopped && isFlagged(trial, job), Finding.Rule.UNMET, job.name() + " is not flagged");
        }
        // The record that says why it stopped is made when its instant enters the pre-read's window.
        TrueClock.sleep(5000);
    }

    private static boolean isFlagged(Trial trial, Plan job) {
        return trial.cluster.api.get("/jobs/" + job.id()).getValue("problem") != null;
    }
}
