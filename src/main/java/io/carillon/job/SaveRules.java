package io.carillon.job;

import io.carillon.core.group.Group;
import io.carillon.core.job.Job;
import io.carillon.core.job.JobKind;
import io.carillon.core.job.JobRights;
import io.carillon.input.Phrase;
import io.carillon.input.Refusal;
import io.carillon.input.Words;
import io.carillon.platform.auth.Principal;
import io.carillon.platform.auth.Role;
import io.carillon.platform.db.Database;
import org.jspecify.annotations.Nullable;

/** What holds for the save of a job and of a flow alike. */
public final class SaveRules {
    private static final String UNIQUE_VIOLATION = "23505";

    private SaveRules() {}

    /** Gives the group that the input names, if it exists and the author is an editor there. */
    public static Group editableGroup(Principal who, JobInput input, @Nullable Group group) {
        if (group == null || !who.may(Role.VIEWER, group.id())) {
            throw input.invalid("group", Phrase.of("job.noGroup", Words.quote(input.group())));
        }
        who.require(Role.EDITOR, group.id(), Phrase.of("job.group", group.name()));
        return group;
    }

    /** Gives what is stored under the id, if the author may replace it and has not read an older version. */
    public static Job replaceable(Principal who, JobInput input, JobKind kind, long id, @Nullable Job stored) {
        Job before = JobRights.require(who, Role.EDITOR, kind, id, stored);
        JobRights.requireToWrite(who, before.spec().action());
        if (input.version() != null && input.version() != before.version()) {
            throw Refusal.conflict(input.invalid(
                    "version",
                    kind == JobKind.JOB
                            ? Phrase.of("job.stale", input.version(), before.version())
                            : Phrase.of("job.flowStale", input.version(), before.version())));
        }
        return before;
    }

    /** An input that does not say leaves an operator's pause alone. */
    public static Job.Status status(JobInput input, @Nullable Job before) {
        if (input.enabled() != null) {
            return input.enabled() ? Job.Status.ENABLED : Job.Status.PAUSED;
        }
        return before == null ? Job.Status.ENABLED : before.status();
    }

    public static Refusal nameTaken(JobInput input, JobKind kind) {
        return Refusal.conflict(input.invalid(
                "name",
                kind == JobKind.JOB
                        ? Phrase.of("job.nameTaken", input.group(), Words.quote(input.name()))
                        : Phrase.of("job.flowNameTaken", input.group(), Words.quote(input.name()))));
    }

    /** Whether the database refused a write because its name is in use. */
    public static boolean isNameClash(Throwable failure) {
        return UNIQUE_VIOLATION.equals(Database.sqlState(failure));
    }
}
