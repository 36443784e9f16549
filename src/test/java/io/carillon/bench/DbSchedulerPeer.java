package io.carillon.bench;

import com.github.kagkarlsson.scheduler.Scheduler;
import com.github.kagkarlsson.scheduler.task.Task;
import com.github.kagkarlsson.scheduler.task.helper.Tasks;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.function.ObjLongConsumer;

/** db-scheduler with its fastest polling. A fire's next instant is counted from its own, so none drifts or is skipped. */
public final class DbSchedulerPeer extends Peer {
    static final String NAME = "db-scheduler";

    /** The columns that the library reads and writes, with only the index that its polling needs. */
    static final String SCHEMA = """
                create table scheduled_tasks (
                    task_name text, task_instance text, task_data bytea, execution_time timestamptz not null,
                    picked boolean not null, picked_by text, last_success timestamptz, last_failure timestamptz,
                    consecutive_failures int, last_heartbeat timestamptz, version bigint not null, priority smallint,
                    primary key (task_name, task_instance));
                create index on scheduled_tasks (execution_time)
                """;

    DbSchedulerPeer(Options options, Postgres postgres) {
        super(options, postgres);
    }

    public static void main(String[] arguments) throws IOException {
        ObjLongConsumer<String> post = poster(arguments[1]);
        Scheduler.create(pool(arguments[0]), task(Duration.ofSeconds(1), post), task(Duration.ofDays(1), post))
                .threads(THREADS)
                .pollingInterval(Duration.ofMillis(50))
                .pollUsingLockAndFetch(1.0, 4.0)
                .build()
                .start();
        System.out.println("started");
    }

    private static Task<Void> task(Duration period, ObjLongConsumer<String> post) {
        return Tasks.custom("every-" + period.toMillis(), Void.class).execute((instance, context) -> {
            Instant due = context.getExecution().executionTime;
            post.accept(instance.getId(), due.toEpochMilli());
            return (complete, operations) -> operations.reschedule(complete, due.plus(period));
        });
    }

    @Override
    String name() {
        return NAME;
    }

    @Override
    String schema() {
        return SCHEMA;
    }

    @Override
    void insert(int from, int to, long first, long periodMillis) {
        sql.execute("""
                insert into scheduled_tasks (task_name, task_instance, execution_time, picked, version)
                select 'every-%d', job, '%s', false, 1 from generate_series(%d, %d) job
                """, periodMillis, Instant.ofEpochMilli(first), from, to);
    }

    @Override
    void deleteAll() {
        Time.await("db-scheduler's running tasks", 20, () -> {
            sql.execute("""
                    delete from scheduled_tasks where (task_name, task_instance) in (
                        select task_name, task_instance from scheduled_tasks where not picked for update skip locked)
                    """);
            return sql.number("select count(*) from scheduled_tasks") == 0;
        });
    }
}
