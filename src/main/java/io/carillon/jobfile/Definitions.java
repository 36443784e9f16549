package io.carillon.jobfile;

import io.carillon.core.Backend;
import io.carillon.flow.FlowServices;
import io.carillon.group.Groups;
import io.carillon.job.JobServices;
import io.carillon.resource.Resources;

/** The use cases through which a job file reads and changes what is stored. */
public record Definitions(Backend backend, Groups groups, Resources resources, JobServices jobs, FlowServices flows) {}
