package io.carillon.jobfile;

import io.carillon.core.Backend;
import io.carillon.flow.FlowServices;
import io.carillon.group.Groups;
import io.carillon.job.JobServices;

/** The use cases through which a job file reads and changes what is stored. */
public record Definitions(Backend backend, Groups groups, JobServices jobs, FlowServices flows) {}
