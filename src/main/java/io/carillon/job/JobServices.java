package io.carillon.job;

import io.carillon.run.trigger.Triggers;

/** The use cases of jobs, for the API and for the features that save jobs in their own way. */
public record JobServices(JobSaver saver, JobActions actions, JobQueries queries, Scripts scripts, Triggers triggers) {}
