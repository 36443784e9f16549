package io.carillon.job;

import io.carillon.core.group.Group;
import io.carillon.core.job.Action;
import io.carillon.core.job.Job;
import io.carillon.core.job.JobDraft;
import io.carillon.core.job.JobKind;
import io.carillon.core.job.JobName;
import io.carillon.core.job.JobRights;
import io.carillon.core.job.JobSpec;
import io.carillon.core.job.ShownSettings;
import io.carillon.input.InvalidInput;
import io.carillon.input.Phrase;
import io.carillon.input.Words;
import io.carillon.platform.auth.Principal;
import io.carillon.platform.auth.Role;
import io.carillon.protocol.KeptCredentials;
import io.carillon.protocol.SecretParam;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Checks a batch of saves against what is stored and against each other, and resolves their names to ids. */
final class JobDrafts {
    /** A checked save. {@code before} is null for a new job. */
    record Planned(JobInput input, @Nullable Job before, JobDraft draft) {
        boolean changes() {
            return before == null || !JobDraft.of(before).equals(draft);
        }
    }

    /**
     * What the database holds of the batch.
     *
     * @param replaced the jobs that it gives new settings, locked
     * @param named the jobs that have one of the names that it mentions
     * @param children the children that the replaced jobs have so far
     */
    record Stored(
            Map<String, Group> groups,
            Map<Long, Job> replaced,
            Map<JobName.Key, JobName> named,
            Map<Long, JobName> children) {}

    private final Principal who;
    private final Stored stored;
    private final Map<JobName.Key, JobName> names;

    JobDrafts(Principal who, Stored stored) {
        this.who = who;
        this.stored = stored;
        this.names = new HashMap<>(stored.named());
    }

    List<Planned> plan(List<JobSave> saves, Iterator<Long> newIds) {
        names.values().removeIf(name -> stored.replaced().containsKey(name.id()));
        List<JobName> own = saves.stream()
                .map(save -> claim(save, save.id() == null ? newIds.next() : save.id()))
                .toList();
        return IntStream.range(0, saves.size())
                .mapToObj(i -> plan(saves.get(i), own.get(i)))
                .toList();
    }

    private JobName claim(JobSave save, long id) {
        JobInput input = save.input();
        if (!save.isNew()) {
            SaveRules.replaceable(who, input, JobKind.JOB, id, stored.replaced().get(id));
        }
        Group group = SaveRules.editableGroup(who, input, stored.groups().get(input.group()));
        JobRights.requireToWrite(who, input.spec().action());
        JobName name = new JobName(id, group.id(), group.name(), input.name());
        if (names.putIfAbsent(name.key(), name) != null) {
            throw SaveRules.nameTaken(input, JobKind.JOB);
        }
        return name;
    }

    private Planned plan(JobSave save, JobName name) {
        JobInput input = save.input();
        Job before = save.isNew() ? null : stored.replaced().get(name.id());
        Job.Status status = SaveRules.status(input, before);
        List<Long> children = children(input, before == null ? List.of() : before.children());
        return new Planned(
                input,
                before,
                new JobDraft(name.id(), name.groupId(), name.name(), status, spec(input, before), children));
    }

    /** With the HTTP credentials that it keeps. */
    private static JobSpec spec(JobInput input, @Nullable Job before) {
        JobSpec spec = input.spec();
        String saved = before != null && Action.isHttpCall(before.spec().action())
                ? before.spec().param()
                : "";
        try {
            SecretParam.check(spec.param());
            if (spec.action().equals(Action.HTTP)) {
                return spec.withParam(KeptCredentials.keep(spec.param(), saved));
            }
            if (spec.action().equals(Action.STOCK_HTTP)) {
                return spec.withParam(KeptCredentials.keepInStock(spec.param(), saved));
            }
            if (!saved.isEmpty()) {
                // Another handler would get the stars, and the credentials would be gone.
                ShownSettings.refuseHidden(spec.param());
            }
            return spec;
        } catch (InvalidInput e) {
            throw e.under(input.path());
        }
    }

    /** Naming a child triggers it, so that takes an operator. Children that the author cannot see stay as they are. */
    private List<Long> children(JobInput input, List<Long> soFar) {
        Set<Long> ids = new LinkedHashSet<>();
        List<JobName.Key> keys = input.childKeys();
        for (int i = 0; i < keys.size(); i++) {
            JobName child = names.get(keys.get(i));
            if (child == null || !who.may(Role.VIEWER, child.groupId())) {
                throw input.invalid(
                        "children[" + i + "]",
                        Phrase.of("job.noJob", Words.quote(keys.get(i).toString())));
            }
            if (!soFar.contains(child.id())) {
                who.require(Role.OPERATOR, child.groupId(), JobKind.JOB.named(child.key()));
            }
            ids.add(child.id());
        }
        soFar.stream()
                .map(stored.children()::get)
                .filter(child -> child != null && !who.may(Role.VIEWER, child.groupId()))
                .forEach(child -> ids.add(child.id()));
        return List.copyOf(ids);
    }
}
