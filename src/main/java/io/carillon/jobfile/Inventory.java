package io.carillon.jobfile;

import io.carillon.core.Work;
import io.carillon.core.group.Group;
import io.carillon.core.group.GroupStore;
import io.carillon.core.job.JobKind;
import io.carillon.core.job.JobName;
import io.carillon.core.job.JobNameStore;
import io.carillon.flow.FlowView;
import io.carillon.input.Phrase;
import io.carillon.input.Refusal;
import io.carillon.job.JobFilter;
import io.carillon.job.JobInput;
import io.carillon.job.JobView;
import io.carillon.job.JobViewStore;
import io.carillon.platform.auth.GroupScope;
import io.carillon.platform.auth.Role;
import io.carillon.platform.http.Page;
import io.carillon.platform.http.Paging;
import io.vertx.core.Future;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads stored jobs and flows in bulk, as far as the principal may see them. */
record Inventory(Definitions definitions, Work work) {
    private static final JobFilter ANY = new JobFilter(null, null, null, null, null, null, null);

    /** Those of the named groups that exist. */
    Future<Map<String, Group>> groups(Collection<String> names) {
        return GroupStore.named(work.tx(), names, GroupStore.Hold.NOT)
                .map(found -> found.values().stream()
                        .filter(group -> work.who().may(Role.VIEWER, group.id()))
                        .collect(Collectors.toMap(Group::name, group -> group)));
    }

    /** Refuses more than this many files can hold. */
    Future<List<Long>> all(JobKind kind, Collection<Group> groups, int files) {
        GroupScope scope = new GroupScope(groups.stream().map(Group::id).collect(Collectors.toSet()));
        int limit = kind == JobKind.JOB ? JobFile.MAX_JOBS : JobFile.MAX_OTHERS;
        return JobViewStore.find(work.tx(), kind, ANY, scope, new Paging(files * limit, null))
                .map(page -> whole(page, kind == JobKind.JOB ? Phrase.of("jobfile.jobs") : Phrase.of("jobfile.flows")));
    }

    Future<List<Long>> named(JobKind kind, Stream<JobInput> inputs) {
        return JobNameStore.find(work.tx(), kind, inputs.map(JobInput::key).toList())
                .map(found -> found.values().stream().map(JobName::id).toList());
    }

    Future<List<JobView>> jobs(List<Long> ids) {
        return new JobViewStore(definitions.backend().jobs())
                .of(work.tx(), ids, work.who().scope(Role.VIEWER), 0);
    }

    Future<List<FlowView>> flows(List<Long> ids) {
        return definitions
                .backend()
                .jobs()
                .current(work.tx(), ids)
                .compose(found -> definitions
                        .flows()
                        .queries()
                        .views(work, ids.stream().map(found::get).toList()));
    }

    /** Going through thousands of jobs would hold up other requests. */
    <T> Future<T> offLoop(Callable<T> task) {
        return definitions.backend().vertx().executeBlocking(task, false);
    }

    static <T> List<T> whole(Page<T> page, Phrase what) {
        if (page.next() != null) {
            throw new Refusal(
                    Refusal.Kind.TOO_LARGE,
                    Phrase.of("jobfile.tooMany", page.items().size(), what));
        }
        return page.items();
    }
}
