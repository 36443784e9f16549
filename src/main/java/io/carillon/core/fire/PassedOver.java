package io.carillon.core.fire;

import io.carillon.core.job.Job;
import io.carillon.schedule.Stretch;

/** Instants of a job that will not run, to be put on record as one skipped run. */
public record PassedOver(Job job, Trigger trigger, Stretch stretch, String reason) {
    /** Starts the reason of a day that a calendar skips. */
    public static final String DAY_OFF = "Not a working day";
}
