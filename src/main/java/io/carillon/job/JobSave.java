package io.carillon.job;

import org.jspecify.annotations.Nullable;

/** One job to store: a new one, or new settings for the one with the id. */
public record JobSave(JobInput input, @Nullable Long id, boolean isNew) {
    public static JobSave create(JobInput input) {
        return new JobSave(input, null, true);
    }

    /** For a job that brings its id from elsewhere. The caller keeps the id sequence clear of it. */
    public static JobSave createAs(long id, JobInput input) {
        return new JobSave(input, id, true);
    }

    public static JobSave replace(long id, JobInput input) {
        return new JobSave(input, id, false);
    }
}
