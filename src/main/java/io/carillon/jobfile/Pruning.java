package io.carillon.jobfile;

import io.carillon.core.group.Group;
import io.carillon.core.job.JobKind;
import io.carillon.core.job.JobName;
import io.carillon.core.job.JobNameStore;
import io.carillon.flow.definition.FlowInput;
import io.carillon.input.Phrase;
import io.carillon.input.Refusal;
import io.carillon.input.Words;
import io.carillon.job.JobActions;
import io.carillon.job.JobInput;
import io.vertx.core.Future;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Deletes the jobs and flows of a file's groups that the file does not have, except another source's. Groups, calendars and resources are never deleted. */
record Pruning(Inventory stored, JobFile file, ApplyOrder order) {
    /** Flows go first, since a job that is a step cannot be deleted. */
    Future<List<Change>> run() {
        return stored.groups(file.groupNames())
                .compose(groups -> strays(
                                JobKind.FLOW,
                                groups.values(),
                                file.flows().stream().map(FlowInput::job))
                        .compose(flows -> delete(JobKind.FLOW, flows))
                        .compose(flows -> strays(JobKind.JOB, groups.values(), file.jobs().stream())
                                .map(this::requireNoParent)
                                .compose(this::requireNoForeignParent)
                                .compose(jobs -> delete(JobKind.JOB, jobs))
                                .map(jobs -> Stream.concat(jobs.stream(), flows.stream())
                                        .toList())));
    }

    private Future<List<JobName>> strays(JobKind kind, Collection<Group> groups, Stream<JobInput> inputs) {
        Set<JobName.Key> kept = inputs.map(JobInput::key).collect(Collectors.toSet());
        // By now the groups hold both what the file has and what it replaces.
        return stored.all(kind, groups, 2)
                .compose(ids -> SourceStore.marks(stored.work().tx(), ids)
                        .map(marks -> ids.stream()
                                .filter(id -> !order.isForeign(marks.get(id)))
                                .toList()))
                .compose(ids -> JobNameStore.of(stored.work().tx(), ids))
                .map(names -> names.values().stream()
                        .filter(name -> !kept.contains(name.key()))
                        .sorted(Comparator.comparing(JobName::group).thenComparing(JobName::name))
                        .toList());
    }

    /** Otherwise the file would be applied once, and refused the second time. */
    private List<JobName> requireNoParent(List<JobName> strays) {
        Set<JobName.Key> going = strays.stream().map(JobName::key).collect(Collectors.toSet());
        for (JobInput job : file.jobs()) {
            List<JobName.Key> children = job.childKeys();
            for (int i = 0; i < children.size(); i++) {
                if (going.contains(children.get(i))) {
                    throw job.invalid("children[" + i + "]", Phrase.of("jobfile.prunedChild", children.get(i)));
                }
            }
        }
        return strays;
    }

    /** Deleting a job takes it from its parents, and so would change another source's job and break its file. */
    private Future<List<JobName>> requireNoForeignParent(List<JobName> strays) {
        Map<Long, JobName> byId = strays.stream().collect(Collectors.toMap(JobName::id, name -> name));
        return SourceStore.foreignParent(stored.work().tx(), byId.keySet(), order.source())
                .map(found -> {
                    if (found.isPresent()) {
                        JobName child =
                                Objects.requireNonNull(byId.get(found.get().childId()));
                        throw Refusal.conflict(Phrase.of(
                                "jobfile.foreignChild",
                                child.key(),
                                Words.quote(found.get().source())));
                    }
                    return strays;
                });
    }

    private Future<List<Change>> delete(JobKind kind, List<JobName> strays) {
        List<Long> ids = strays.stream().map(JobName::id).toList();
        return stored.definitions()
                .jobs()
                .actions()
                .apply(stored.work(), kind, JobActions.Verb.DELETE, ids)
                .map(strays.stream().map(stray -> Change.deletion(kind, stray)).toList());
    }
}
