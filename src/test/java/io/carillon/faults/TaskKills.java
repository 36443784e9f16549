package io.carillon.faults;

import io.carillon.client.CarillonClient;
import io.carillon.client.ClientOptions;
import io.carillon.client.TaskRequest;
import io.carillon.client.TaskStatus;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;

/** A stream of tasks through the Java client, two in three moved or cancelled about when they are due, while nodes are killed. */
final class TaskKills implements Scenario {
    private static final int THREADS = 8;

    /** The last answer for each key. */
    private final Map<String, TaskStatus> told = new ConcurrentHashMap<>();

    private final AtomicInteger tooLate = new AtomicInteger();
    private long jobId;

    @Override
    public void inject(Trial trial) {
        Cluster cluster = trial.cluster;
        jobId = trial.workload
                .create(List.of(Workload.Draft.onDemand("tasks", Plan.Kind.TRIGGERED)))
                .get(0)
                .id();
        long seed = trial.random.nextLong();
        ClientOptions options = ClientOptions.of(
                        cluster.nodes.stream().map(Member::url).collect(Collectors.joining(",")), cluster.token)
                .withPatience(Duration.ofMinutes(2));
        try (CarillonClient client = new CarillonClient(options);
                Ticker stream =
                        new Ticker(THREADS, 10, tick -> ask(trial, client, tick, new SplittableRandom(seed + tick)))) {
            NodeKills.kill(trial, trial.size.pick(8, 3));
        }
        Cluster.await(
                "all tasks to start",
                () -> cluster.database().number("select count(*) from task where closed_at is null") == 0);
    }

    @Override
    public void judge(Trial trial, Evidence evidence) {
        trial.demandAllRan(evidence);
        Map<String, List<Start>> starts = evidence.starts().stream()
                .filter(start -> start.jobId() == jobId)
                .collect(Collectors.groupingBy(Start::key));
        told.forEach((key, task) -> {
            List<Start> own = starts.getOrDefault(key, List.of());
            int expected = task.state().equals("cancelled") ? 0 : 1;
            trial.verdict.require(own.size() >= expected, Finding.Rule.LOST, task + " never started");
            trial.verdict.require(own.size() <= expected, Finding.Rule.DOUBLED, task + " started as " + own);
            trial.verdict.require(
                    own.stream()
                            .allMatch(start -> start.scheduledAt() == task.at().toEpochMilli()),
                    Finding.Rule.NOT_DUE,
                    task + " started as " + own);
        });
        long cancelled = told.values().stream()
                .filter(task -> task.state().equals("cancelled"))
                .count();
        trial.verdict.require(
                cancelled > 0 && tooLate.get() > 0, Finding.Rule.NOT_TESTED, "The races had only one kind of winner");
        trial.verdict.note(
                told.size() + " tasks; " + cancelled + " cancelled; " + tooLate + " moves and cancels came too late");
    }

    private void ask(Trial trial, CarillonClient client, int tick, SplittableRandom random) {
        String job = String.valueOf(jobId);
        String key = "task-" + tick;
        String param = trial.workload.param(Plan.Kind.TRIGGERED, key);
        TaskStatus task = client.schedule(
                job, TaskRequest.in(key, Duration.ofMillis(random.nextInt(300))).withParam(param));
        if (tick % 3 > 0) {
            TrueClock.sleep(random.nextInt(350));
            task = tick % 3 == 1
                    ? client.cancel(job, key).orElseThrow()
                    : client.schedule(
                            job,
                            TaskRequest.in(key, Duration.ofMillis(500 + random.nextInt(3000)))
                                    .withParam(param));
            tooLate.addAndGet(task.hasStarted() ? 1 : 0);
        }
        told.put(key, task);
    }
}
