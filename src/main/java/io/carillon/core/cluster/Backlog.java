package io.carillon.core.cluster;

/**
 * The runs that this node holds in memory.
 *
 * @param ahead not yet due
 * @param waiting due, and not yet with an executor
 * @param sent with an executor
 * @param slowJobs jobs that are on the slow trigger pool
 */
public record Backlog(int ahead, int waiting, int sent, int slowJobs) {}
