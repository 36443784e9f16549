package io.carillon.xxljob.management;

import io.carillon.access.Access;
import io.carillon.core.Backend;
import io.carillon.group.Groups;
import io.carillon.job.JobServices;
import io.carillon.run.RunActions;
import io.carillon.run.log.RunLogs;

/** The use cases that XXL-JOB's management endpoints are translated to. */
public record ManagedServices(
        Backend backend, Groups groups, JobServices jobs, RunActions runs, RunLogs logs, Access access) {}
