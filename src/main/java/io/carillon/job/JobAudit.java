package io.carillon.job;

import io.carillon.core.audit.AuditEntry;
import io.carillon.core.job.Action;
import io.carillon.core.job.Job;
import io.carillon.input.Words;
import io.carillon.platform.auth.Principal;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The audit lines of changes to jobs and flows. */
public final class JobAudit {
    private JobAudit() {}

    /** A creation, an edit or a deletion, with the settings before and after. */
    public static AuditEntry change(Principal who, @Nullable Job before, Job after) {
        boolean deleted = after.status() == Job.Status.DELETED;
        String action = before == null ? "create" : deleted ? "delete" : "update";
        return AuditEntry.of(who.name(), action, after)
                .withSettings(before == null ? null : settings(before), deleted ? null : settings(after));
    }

    /** A script appears by its version: it has a history of its own, and often holds passwords. */
    private static Map<String, Object> settings(Job job) {
        Map<String, Object> settings = job.spec().toMap();
        if (job.spec().action() instanceof Action.Script script) {
            settings.put("script", Map.of("language", Words.of(script.language()), "version", job.scriptVersion()));
        }
        settings.put("name", job.name());
        settings.put("groupId", job.groupId());
        settings.put("enabled", job.status() == Job.Status.ENABLED);
        settings.put("childIds", job.children());
        return settings;
    }
}
