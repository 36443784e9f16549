package io.carillon.flow.definition;

import io.carillon.core.Backend;
import io.carillon.core.Work;
import io.carillon.core.job.Job;
import io.carillon.core.job.JobKind;
import io.carillon.core.job.JobName;
import io.carillon.core.job.JobNameStore;
import io.carillon.core.job.JobRights;
import io.carillon.core.job.Placeholders;
import io.carillon.input.Refusal;
import io.carillon.input.Words;
import io.carillon.platform.auth.Principal;
import io.carillon.platform.auth.Role;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The jobs that a flow's steps name, and the author's right to use them. */
public final class StepJobs {
    private static final int MAX_SHARDS = 20_000;

    private StepJobs() {}

    /** The definition as it is to be stored. Its ids and number are the caller's to give. */
    record Resolved(FlowDefinition definition, List<Long> jobIds) {}

    static Future<Resolved> resolve(Backend backend, Work work, FlowInput input, int groupId) {
        Set<JobName.Key> keys = input.definition().graph().steps().stream()
                .map(input::jobOf)
                .filter(Objects::nonNull)
                .collect(Collectors.toSet());
        return JobNameStore.find(work.tx(), JobKind.JOB, keys)
                .compose(names -> FlowJobStore.pin(
                                work.tx(),
                                names.values().stream().map(JobName::id).toList())
                        .compose(pinned -> backend.jobs().current(work.tx(), pinned))
                        .map(jobs -> check(work.who(), input, groupId, names, jobs)));
    }

    /** Refuses unless the principal may start every step, and with {@code setsParam} give them a flow parameter. */
    public static Future<Void> requireToRun(Backend backend, Work work, FlowVersion version, boolean setsParam) {
        return backend.jobs().current(work.tx(), version.usedJobs()).map(jobs -> {
            if (setsParam) {
                requireToSetParam(work.who(), version, jobs);
            }
            for (int position = 0; position < version.graph().size(); position++) {
                FlowStep step = version.graph().step(position);
                Job job = jobs.get(version.jobIds().get(position));
                if (job != null && !work.who().may(Role.OPERATOR, job.groupId())) {
                    throw new Refusal(
                            Refusal.Kind.FORBIDDEN,
                            "This needs the operator role for the job of the step " + Words.quote(step.name())
                                    + ", which " + work.who().name() + " does not have");
                }
            }
            return null;
        });
    }

    /** A step that is given the flow parameter can pass it on in its message, so a quoted message counts too. */
    private static void requireToSetParam(Principal who, FlowVersion version, Map<Long, Job> jobs) {
        record Template(Job job, String text) {}
        List<Template> templates = new ArrayList<>();
        for (int position = 0; position < version.graph().size(); position++) {
            Job job = jobs.get(version.jobIds().get(position));
            if (job != null) {
                templates.add(new Template(job, version.graph().step(position).paramFor(job)));
            }
        }
        if (templates.stream().anyMatch(each -> Placeholders.uses(each.text(), "flowParam"))) {
            templates.stream()
                    .filter(each ->
                            Placeholders.uses(each.text(), "flowParam") || Placeholders.uses(each.text(), "message"))
                    .forEach(each -> JobRights.requireToSetParam(who, each.job()));
        }
    }

    private static Resolved check(
            Principal who, FlowInput input, int groupId, Map<JobName.Key, JobName> names, Map<Long, Job> jobs) {
        List<Long> ids = new ArrayList<>();
        List<@Nullable String> references = new ArrayList<>();
        int shards = 0;
        for (FlowStep step : input.definition().graph().steps()) {
            JobName.Key key = input.jobOf(step);
            if (key == null) {
                ids.add(FlowVersion.NO_JOB);
                references.add(null);
                continue;
            }
            JobName name = names.get(key);
            Job job = name == null ? null : jobs.get(name.id());
            if (name == null || job == null || !who.may(Role.VIEWER, job.groupId())) {
                throw input.job()
                        .invalid("steps[" + ids.size() + "].job", "there is no job " + Words.quote(key.toString()));
            }
            who.require(Role.OPERATOR, job.groupId(), "job " + key);
            if (step.param() != null || job.spec().param().contains("${")) {
                JobRights.requireToSetParam(who, job);
            }
            shards += job.spec().routing().shards();
            ids.add(job.id());
            references.add(name.seenFrom(groupId));
        }
        if (shards > MAX_SHARDS) {
            throw input.job()
                    .invalid("steps", "at most " + MAX_SHARDS + " shards in all steps together; got " + shards);
        }
        return new Resolved(input.definition().withJobs(references), List.copyOf(ids));
    }
}
