package io.carillon.core.job;

import java.util.List;

/** A job as it is about to be stored: checked, with its group and children resolved to ids. */
public record JobDraft(long id, int groupId, String name, Job.Status status, JobSpec spec, List<Long> children) {
    public static JobDraft of(Job job) {
        return new JobDraft(job.id(), job.groupId(), job.name(), job.status(), job.spec(), job.children());
    }

    public JobDraft with(Job.Status newStatus) {
        return new JobDraft(id, groupId, name, newStatus, spec, children);
    }
}
