package io.carillon.flow.definition;

import io.carillon.core.Work;
import io.carillon.core.job.Cycles;
import io.carillon.core.job.Job;
import io.carillon.core.job.JobKind;
import io.carillon.core.job.JobName;
import io.carillon.core.job.JobNameStore;
import io.carillon.core.job.JobRights;
import io.carillon.core.job.JobStore;
import io.carillon.core.job.Route;
import io.carillon.input.InvalidInput;
import io.carillon.input.Phrase;
import io.carillon.input.Words;
import io.carillon.platform.auth.Role;
import io.carillon.platform.db.Locks;
import io.carillon.platform.db.Tx;
import io.carillon.protocol.SecretParam;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the jobs and flows that the steps of a flow being saved name, and checks its author's right to use them. */
final class StepJobs {
    private static final int MAX_SHARDS = 20_000;

    /** The definition as it is to be stored. Its ids and number are the caller's to give. */
    record Resolved(FlowDefinition definition, List<Long> jobIds) {
        /** See {@link FlowGraph#keeping}. */
        FlowDefinition keeping(@Nullable FlowVersion before, String path) {
            try {
                return definition.withGraph(definition.graph().keeping(jobIds, before));
            } catch (InvalidInput e) {
                throw e.under(path);
            }
        }
    }

    private final Work work;
    private final FlowInput input;
    private final JobName self;
    private final Map<JobName.Key, JobName> jobNames = new HashMap<>();
    private final Map<JobName.Key, JobName> flowNames = new HashMap<>();

    StepJobs(Work work, FlowInput input, long flowId, int groupId) {
        this.work = work;
        this.input = input;
        self = new JobName(flowId, groupId, input.job().group(), input.job().name());
    }

    Future<Resolved> resolve(JobStore jobs) {
        Tx tx = work.tx();
        return find(JobKind.JOB, jobNames)
                .compose(found -> find(JobKind.FLOW, flowNames))
                .compose(found -> FlowJobStore.pin(
                        tx,
                        Stream.concat(jobNames.values().stream(), flowNames.values().stream())
                                .map(JobName::id)
                                .toList()))
                .compose(pinned -> jobs.current(tx, pinned))
                .map(this::check);
    }

    /** Refuses sub-flows that lead back to the flow, and those whose own steps the author may not run. */
    Future<?> checkSubFlows(StepRights rights, FlowVersion version) {
        if (version.subFlows().isEmpty()) {
            return Future.succeededFuture();
        }
        boolean setsParam =
                version.graph().steps().stream().anyMatch(step -> step.flow() != null && step.param() != null);
        return Locks.children(work.tx())
                .compose(locked -> rights.versions().withSubFlows(work.tx(), version.subFlows()))
                .compose(below -> {
                    Map<Long, List<Long>> links = new LinkedHashMap<>(Map.of(self.id(), version.subFlows()));
                    below.forEach((id, each) -> links.putIfAbsent(id, each.subFlows()));
                    List<Long> cycle = Cycles.find(links);
                    if (!cycle.isEmpty()) {
                        int position = Math.max(0, version.jobIds().indexOf(cycle.get(1)));
                        throw invalid(position, Phrase.of("flow.subFlowCycle"));
                    }
                    return rights.requireToRun(work, version, setsParam);
                });
    }

    private Future<?> find(JobKind kind, Map<JobName.Key, JobName> found) {
        Set<JobName.Key> keys = input.references(kind).collect(Collectors.toSet());
        return keys.isEmpty()
                ? Future.succeededFuture()
                : JobNameStore.find(work.tx(), kind, keys).onSuccess(found::putAll);
    }

    private Resolved check(Map<Long, Job> jobs) {
        List<Long> ids = new ArrayList<>();
        List<@Nullable String> references = new ArrayList<>();
        int shards = 0;
        for (FlowStep step : input.definition().graph().steps()) {
            JobName name = named(step, ids.size(), jobs);
            Job job = name == null ? null : jobs.get(name.id());
            if (name != null && job != null && step.fires()) {
                checkUse(step, ids.size(), name, job);
                shards += job.spec().routing().shards();
            }
            ids.add(name == null ? FlowVersion.NO_JOB : name.id());
            references.add(name == null ? null : name.seenFrom(self.groupId()));
        }
        if (shards > MAX_SHARDS) {
            throw new InvalidInput("steps", Phrase.of("flow.tooManyShards", MAX_SHARDS, shards))
                    .under(input.job().path());
        }
        return new Resolved(input.definition().withJobs(references), List.copyOf(ids));
    }

    /** A flow may wait for its own success on an earlier date, even before it is first saved. */
    private @Nullable JobName named(FlowStep step, int position, Map<Long, Job> jobs) {
        JobName.Key key = input.referenceOf(step);
        if (key == null) {
            return null;
        }
        boolean isFlow = step.referenceKind() == JobKind.FLOW;
        JobName name = isFlow && key.equals(self.key()) ? self : (isFlow ? flowNames : jobNames).get(key);
        if (name != null && name.id() == self.id()) {
            WaitFor wait = step.waitFor();
            if (wait != null && wait.offset().days() + wait.offset().workingDays() >= 0) {
                throw invalid(position, Phrase.of("flow.waitsForItself"));
            }
            return self;
        }
        if (name == null || !jobs.containsKey(name.id()) || !work.who().may(Role.VIEWER, name.groupId())) {
            String quoted = Words.quote(key.toString());
            throw invalid(
                    position, isFlow ? Phrase.of("flow.noSuchFlow", quoted) : Phrase.of("flow.noSuchJob", quoted));
        }
        return name;
    }

    private void checkUse(FlowStep step, int position, JobName name, Job job) {
        work.who()
                .require(
                        Role.OPERATOR,
                        job.groupId(),
                        step.flow() == null ? Phrase.of("flow.job", name.key()) : Phrase.of("flow.flow", name.key()));
        if (step.param() != null
                || step.shardsFrom() != null
                || job.spec().param().contains("${")) {
            JobRights.requireToSetParam(work.who(), job);
        }
        if (step.param() != null && SecretParam.saved(step.param()).namesSecrets()) {
            work.who().require(Role.EDITOR, job.groupId(), Phrase.of("flow.job", name.key()));
        }
        if (step.shardsFrom() != null && job.spec().routing().route() == Route.BROADCAST) {
            throw invalid(position, Phrase.of("flow.broadcastItems"));
        }
    }

    private InvalidInput invalid(int position, Phrase reason) {
        String field = input.definition().graph().step(position).referenceField();
        return new InvalidInput("steps[" + position + "]." + field, reason)
                .under(input.job().path());
    }
}
