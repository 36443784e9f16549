package io.carillon.core.job;

import io.carillon.input.Phrase;
import io.carillon.input.Refusal;
import io.carillon.platform.auth.Principal;
import io.carillon.platform.auth.Role;
import org.jspecify.annotations.Nullable;

/** What a principal may do with a job. Each method throws a {@link Refusal} if it may not. */
public final class JobRights {
    private JobRights() {}

    /** Gives the job if it exists, is of this kind, and the role is held in its group. */
    public static Job require(Principal who, Role role, JobKind kind, long id, @Nullable Job job) {
        Phrase what = kind.named(id);
        if (job == null || job.status() == Job.Status.DELETED || JobKind.of(job) != kind) {
            throw Refusal.notFound(what);
        }
        who.require(role, job.groupId(), what);
        return job;
    }

    public static void requireToWrite(Principal who, Action action) {
        if (action instanceof Action.Script || action.equals(Action.COMMAND)) {
            who.requireScripts();
        }
    }

    /** Another parameter for a {@code command} job is another command. */
    public static void requireToSetParam(Principal who, Job job) {
        if (job.spec().action().equals(Action.COMMAND)) {
            who.require(Role.EDITOR, job.groupId(), JobKind.JOB.named(job.id()));
            who.requireScripts();
        }
    }
}
