package io.carillon.faults;

import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** Edits, reschedules, pauses and resumes jobs through the nodes in turn, at most 150 ms before they are due. */
final class JobEdits implements Scenario {
    private record Editor(Plan job, long seed) {}

    private final AtomicInteger changes = new AtomicInteger();

    @Override
    public void inject(Trial trial) {
        editFor(trial, trial.size.pick(20_000, 10_000));
        trial.verdict.note(changes + " edits, pauses and resumes");
    }

    @Override
    public void judge(Trial trial, Evidence evidence) {
        trial.demandAllRan(evidence, Recorded::isPause);
    }

    void editFor(Trial trial, long millis) {
        long until = TrueClock.now() + millis;
        List<Editor> editors = Stream.of(Plan.Kind.EXCLUSIVE, Plan.Kind.ALLOW, Plan.Kind.SHARDED, Plan.Kind.PARENT)
                .flatMap(kind ->
                        trial.shuffled(trial.workload.plans(kind)).stream().limit(trial.size.pick(6, 3)))
                .map(job -> new Editor(job, trial.random.nextLong()))
                .toList();
        Threads.each(editors, editor -> edit(trial.workload, editor.job(), new Random(editor.seed()), until));
    }

    private void edit(Workload workload, Plan job, Random random, long until) {
        Timeline.Grid grid = job.timeline().current();
        boolean paused = false;
        while (TrueClock.now() < until) {
            long due = grid.between(TrueClock.now() + 200, Long.MAX_VALUE)
                    .findFirst()
                    .orElseThrow();
            TrueClock.sleepUntil(due - (random.nextBoolean() ? random.nextInt(150) : random.nextInt(15)));
            int choice = random.nextInt(3);
            String key = "edit-" + changes.incrementAndGet();
            if (paused) {
                workload.resume(job, grid);
            } else if (choice == 0) {
                workload.pause(job);
            } else {
                // Every whole second stays on the grid, so it is due whenever the edit takes effect.
                grid = choice == 1 ? grid : Timeline.Grid.every(grid.period() == 1000 ? 500 : 1000, grid.first());
                workload.edit(job, grid, key);
            }
            paused = !paused && choice == 0;
        }
    }
}
