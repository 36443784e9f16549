package io.carillon.core.fire;

import io.carillon.core.job.Job;
import io.carillon.input.Phrase;
import io.carillon.schedule.Stretch;

/** Instants of a job that will not run, to be put on record as one skipped run. */
public record PassedOver(Job job, Trigger trigger, Stretch stretch, Phrase reason) {
    /** The code of the reason of a day that a calendar skips. */
    public static final String DAY_OFF = "fire.dayOff";

    /** The code of the reason of the instants that a pause passed over. */
    public static final String PAUSED = "fire.paused";

    public static PassedOver dayOff(Job job, Stretch stretch) {
        return new PassedOver(
                job,
                Trigger.SCHEDULE,
                stretch,
                Phrase.of("fire.dayOff", String.valueOf(job.spec().calendar())));
    }
}
