package io.carillon.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import java.util.Properties;
import java.util.function.ObjLongConsumer;
import javax.sql.DataSource;
import org.quartz.Job;
import org.quartz.JobExecutionContext;
import org.quartz.Scheduler;
import org.quartz.SchedulerException;
import org.quartz.Trigger;
import org.quartz.impl.StdSchedulerFactory;
import org.quartz.impl.jdbcjobstore.JobStoreTX;
import org.quartz.impl.jdbcjobstore.PostgreSQLDelegate;
import org.quartz.utils.ConnectionProvider;
import org.quartz.utils.DBConnectionManager;

/** Quartz on its clustered JDBC store, acquiring in batches. Its triggers are simple ones that never skip an instant. */
public final class QuartzPeer extends Peer {
    static final String NAME = "quartz";

    /** Quartz loads a job's class by name before it asks the job factory for an instance. */
    public record Post(ObjLongConsumer<String> post) implements Job {
        @Override
        public void execute(JobExecutionContext fire) {
            post.accept(
                    fire.getTrigger().getKey().getName(),
                    fire.getScheduledFireTime().getTime());
        }
    }

    private record Connections(DataSource pool) implements ConnectionProvider {
        @Override
        public Connection getConnection() throws SQLException {
            return pool.getConnection();
        }

        @Override
        public void initialize() {}

        @Override
        public void shutdown() {}
    }

    QuartzPeer(Options options, Postgres postgres) {
        super(options, postgres);
    }

    public static void main(String[] arguments) throws IOException, SchedulerException {
        DBConnectionManager.getInstance().addConnectionProvider("pool", new Connections(pool(arguments[0])));
        Properties settings = new Properties();
        Map.of(
                        "scheduler.instanceName", "bench",
                        "scheduler.idleWaitTime", "1000",
                        "scheduler.batchTriggerAcquisitionMaxCount", "" + THREADS,
                        "threadPool.threadCount", "" + THREADS,
                        "jobStore.class", JobStoreTX.class.getName(),
                        "jobStore.driverDelegateClass", PostgreSQLDelegate.class.getName(),
                        "jobStore.dataSource", "pool",
                        "jobStore.isClustered", "true",
                        "jobStore.acquireTriggersWithinLock", "true")
                .forEach((key, value) -> settings.put("org.quartz." + key, value));
        Scheduler scheduler = new StdSchedulerFactory(settings).getScheduler();
        Job post = new Post(poster(arguments[1]));
        scheduler.setJobFactory((fired, owner) -> post);
        scheduler.start();
        System.out.println("started");
    }

    @Override
    String name() {
        return NAME;
    }

    @Override
    String schema() {
        try (InputStream tables = JobStoreTX.class.getResourceAsStream("tables_postgres.sql")) {
            return new String(tables.readAllBytes(), UTF_8) + Text.of("""
                    ;insert into qrtz_job_details values ('bench', 'post', 'bench', null, '%s', true, false, false, false, null)
                    """, Post.class.getName());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    void insert(int from, int to, long first, long periodMillis) {
        sql.execute("""
                insert into qrtz_triggers (sched_name, trigger_name, trigger_group, job_name, job_group, next_fire_time,
                    prev_fire_time, priority, trigger_state, trigger_type, start_time, end_time, misfire_instr)
                select 'bench', job, 'bench', 'post', 'bench', %3$d, -1, 5, 'WAITING', 'SIMPLE', %3$d, 0, %5$d
                from generate_series(%1$d, %2$d) job;
                insert into qrtz_simple_triggers select 'bench', job, 'bench', -1, %4$d, 0 from generate_series(%1$d, %2$d) job
                """, from, to, first, periodMillis, Trigger.MISFIRE_INSTRUCTION_IGNORE_MISFIRE_POLICY);
    }

    @Override
    void deleteAll() {
        sql.execute("""
                select from qrtz_locks where lock_name = 'TRIGGER_ACCESS' for update;
                truncate qrtz_triggers cascade
                """);
    }
}
