package io.carillon.core.audit;

import io.carillon.core.job.Job;
import io.carillon.core.job.JobKind;
import io.carillon.core.job.ShownSettings;
import io.carillon.input.Words;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One change or operator action. Never holds a secret.
 *
 * @param action a verb, such as {@code create} or {@code kill}
 * @param object such as {@code job/12}
 * @param name what the object was called at the time
 */
public record AuditEntry(
        String who,
        String action,
        String object,
        String name,
        @Nullable Integer groupId,
        @Nullable Map<String, ?> before,
        @Nullable Map<String, ?> after) {
    public static AuditEntry of(String who, String action, Job job) {
        return new AuditEntry(
                who, action, Words.of(JobKind.of(job)) + "/" + job.id(), job.name(), job.groupId(), null, null);
    }

    /** For the settings of a job or flow, whose HTTP credentials it hides. */
    public AuditEntry withSettings(@Nullable Map<String, ?> was, @Nullable Map<String, ?> is) {
        return with(
                was == null ? null : ShownSettings.of(was),
                is == null ? null : ShownSettings.after(was == null ? is : was, is));
    }

    public AuditEntry with(@Nullable Map<String, ?> was, @Nullable Map<String, ?> is) {
        return new AuditEntry(who, action, object, name, groupId, was, is);
    }
}
