package io.carillon.service;

import io.carillon.access.GroupTokens;
import io.carillon.access.Principal;
import io.carillon.net.ExecutorClient;
import io.carillon.service.access.Access;
import io.carillon.service.cluster.Cluster;
import io.carillon.service.cluster.Overview;
import io.carillon.service.group.ExecutorCalls;
import io.carillon.service.group.Groups;
import io.carillon.service.job.JobActions;
import io.carillon.service.job.JobQueries;
import io.carillon.service.job.JobSaver;
import io.carillon.service.job.Scripts;
import io.carillon.service.run.Reruns;
import io.carillon.service.run.RunLogs;
import io.carillon.service.run.Runs;
import io.carillon.service.run.Triggers;
import io.vertx.core.Future;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.function.Function;

/** The use cases of groups, jobs, runs and users. */
public record Services(
        Backend backend,
        Groups groups,
        ExecutorCalls executorCalls,
        JobSaver jobSaver,
        JobActions jobActions,
        JobQueries jobQueries,
        Scripts scripts,
        Triggers triggers,
        Runs runs,
        Reruns reruns,
        RunLogs logs,
        Cluster cluster,
        Overview overview,
        Access access) {

    public static Services of(Backend backend, Guards guards, ExecutorClient executors, Duration misfireThreshold) {
        GroupTokens tokens = new GroupTokens(backend.vertx(), backend.bus(), backend.live(), backend.clock());
        JobQueries queries = new JobQueries(backend);
        JobSaver saver = new JobSaver(backend, guards);
        Triggers triggers = new Triggers(backend);
        return new Services(
                backend,
                new Groups(backend, guards, tokens),
                new ExecutorCalls(backend, tokens),
                saver,
                new JobActions(backend, guards, triggers),
                queries,
                new Scripts(backend, queries, saver),
                triggers,
                new Runs(backend),
                new Reruns(backend, guards),
                new RunLogs(backend, executors),
                new Cluster(backend, misfireThreshold),
                new Overview(backend),
                Access.of(backend));
    }

    /** See {@link Backend#change}. */
    public <T> Future<T> change(Principal who, Function<Work, Future<T>> useCases) {
        return backend.change(who, useCases);
    }

    public ZoneId zone() {
        return backend.zone();
    }

    public Instant now() {
        return backend.clock().instant();
    }
}
