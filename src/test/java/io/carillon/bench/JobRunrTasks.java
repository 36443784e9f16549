package io.carillon.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import java.util.List;
import java.util.UUID;
import org.jobrunr.jobs.lambdas.JobRequest;
import org.jobrunr.jobs.lambdas.JobRequestHandler;
import org.jobrunr.jobs.mappers.JobMapper;
import org.jobrunr.scheduling.JobBuilder;
import org.jobrunr.scheduling.JobRequestScheduler;
import org.jobrunr.server.BackgroundJobServer;
import org.jobrunr.server.BackgroundJobServerConfiguration;
import org.jobrunr.server.JobActivator;
import org.jobrunr.storage.StorageProvider;
import org.jobrunr.storage.sql.postgres.PostgresStorageProvider;
import org.jobrunr.utils.mapper.JsonMapper;
import org.jobrunr.utils.mapper.jackson.JacksonJsonMapper;
import org.slf4j.LoggerFactory;

/** JobRunr's scheduled job requests, with the shortest polling interval that it allows and no dashboard. */
public final class JobRunrTasks extends TaskPeer {
    static final String NAME = "jobrunr";

    /** It fetches no more jobs at once than it has idle workers. */
    private static final int WORKERS = 200;

    private final JobRequestScheduler scheduler;
    private final BackgroundJobServer server;

    /** What JobRunr stores as JSON. */
    public record Request(String param) implements JobRequest {
        @Override
        public Class<Handler> getJobRequestHandler() {
            return Handler.class;
        }
    }

    /** JobRunr calls it by reflection. */
    public final class Handler implements JobRequestHandler<Request> {
        @Override
        public void run(Request request) {
            handle(request.param());
        }
    }

    JobRunrTasks(Postgres postgres) {
        super(postgres);
        // It warns of every job that a busy machine delays, and standard output is for the table.
        ((Logger) LoggerFactory.getLogger("org.jobrunr")).setLevel(Level.ERROR);
        JsonMapper json = new JacksonJsonMapper();
        StorageProvider storage = new PostgresStorageProvider(pool);
        storage.setJobMapper(new JobMapper(json));
        scheduler = new JobRequestScheduler(storage);
        JobActivator handlers = new JobActivator() {
            @Override
            public <T> T activateJob(Class<T> type) {
                return type.cast(new Handler());
            }
        };
        server = new BackgroundJobServer(
                storage,
                json,
                handlers,
                BackgroundJobServerConfiguration.usingStandardBackgroundJobServerConfiguration()
                        .andPollIntervalInSeconds(5)
                        .andWorkerCount(WORKERS)
                        .andScheduledJobsRequestSize(5000));
    }

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public void submit(Task task) {
        scheduler.create(job(task));
    }

    @Override
    public void submitAll(List<Task> tasks) {
        scheduler.create(tasks.stream().map(JobRunrTasks::job));
    }

    @Override
    public void work() {
        sql.execute("analyze");
        server.start();
    }

    @Override
    public long finished() {
        return sql.number("select count(*) from jobrunr_jobs where state = 'SUCCEEDED'");
    }

    @Override
    void stop() {
        server.stop();
    }

    /** A backlog is enqueued at once, which spares it the move from scheduled to enqueued. */
    private static JobBuilder job(Task task) {
        JobBuilder job = JobBuilder.aJob()
                .withId(UUID.nameUUIDFromBytes(task.key().getBytes(UTF_8)))
                .withJobRequest(new Request(task.param()));
        return task.at().toEpochMilli() > Time.now() ? job.scheduleAt(task.at()) : job;
    }
}
