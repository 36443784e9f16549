package io.carillon.bench;

import com.github.kagkarlsson.scheduler.Scheduler;
import com.github.kagkarlsson.scheduler.task.SchedulableInstance;
import com.github.kagkarlsson.scheduler.task.helper.OneTimeTask;
import com.github.kagkarlsson.scheduler.task.helper.Tasks;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;

/** db-scheduler's one-time tasks, with its fastest polling. */
final class DbSchedulerTasks extends TaskPeer {
    private final OneTimeTask<String> kind =
            Tasks.oneTime("task", String.class).execute((instance, context) -> handle(instance.getData()));
    private final LongAdder submitted = new LongAdder();
    private final Scheduler scheduler;

    DbSchedulerTasks(Postgres postgres) {
        super(postgres);
        sql.execute(DbSchedulerPeer.SCHEMA);
        scheduler = Scheduler.create(pool, kind)
                .threads(Peer.THREADS)
                .pollingInterval(Duration.ofMillis(50))
                .pollUsingLockAndFetch(1.0, 4.0)
                .build();
    }

    @Override
    public String name() {
        return DbSchedulerPeer.NAME;
    }

    @Override
    public void submit(Task task) {
        scheduler.scheduleIfNotExists(instance(task));
        submitted.increment();
    }

    @Override
    public void submitAll(List<Task> tasks) {
        scheduler.scheduleBatch(
                tasks.stream().<SchedulableInstance<?>>map(this::instance).toList());
        submitted.add(tasks.size());
    }

    @Override
    public void work() {
        sql.execute("analyze");
        scheduler.start();
    }

    @Override
    public long finished() {
        return submitted.sum() - sql.number("select count(*) from scheduled_tasks");
    }

    @Override
    void stop() {
        scheduler.stop();
    }

    private SchedulableInstance<String> instance(Task task) {
        return SchedulableInstance.of(kind.instance(task.key(), task.param()), task.at());
    }
}
