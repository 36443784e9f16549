package io.carillon.service.jobfile;

import io.carillon.access.Role;
import io.carillon.input.Words;
import io.carillon.model.Group;
import io.carillon.model.GroupScope;
import io.carillon.model.JobKind;
import io.carillon.model.JobName;
import io.carillon.model.Refusal;
import io.carillon.model.view.FlowView;
import io.carillon.model.view.JobFilter;
import io.carillon.model.view.JobView;
import io.carillon.model.view.Page;
import io.carillon.model.view.Paging;
import io.carillon.service.Services;
import io.carillon.service.Work;
import io.carillon.service.flow.FlowServices;
import io.carillon.service.job.JobInput;
import io.carillon.store.GroupStore;
import io.carillon.store.JobNames;
import io.carillon.store.JobViews;
import io.vertx.core.Future;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads stored jobs and flows in bulk, as far as the principal may see them. */
record Inventory(Services services, FlowServices flowServices, Work work) {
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
        return JobViews.find(work.tx(), kind, ANY, scope, new Paging(files * limit, null))
                .map(page -> whole(page, Words.of(kind) + "s"));
    }

    Future<List<Long>> named(JobKind kind, Stream<JobInput> inputs) {
        return JobNames.find(work.tx(), kind, inputs.map(JobInput::key).toList())
                .map(found -> found.values().stream().map(JobName::id).toList());
    }

    Future<List<JobView>> jobs(List<Long> ids) {
        return new JobViews(services.backend().jobs())
                .of(work.tx(), ids, work.who().scope(Role.VIEWER), 0);
    }

    Future<List<FlowView>> flows(List<Long> ids) {
        return services.backend()
                .jobs()
                .current(work.tx(), ids)
                .compose(found -> flowServices
                        .queries()
                        .views(work, ids.stream().map(found::get).toList()));
    }

    /** Going through thousands of jobs would hold up other requests. */
    <T> Future<T> offLoop(Callable<T> task) {
        return services.backend().vertx().executeBlocking(task, false);
    }

    static <T> List<T> whole(Page<T> page, String what) {
        if (page.next() != null) {
            throw new Refusal(
                    Refusal.Kind.TOO_LARGE,
                    "There are more than " + page.items().size() + " " + what
                            + ", too many for one file; take fewer groups at a time");
        }
        return page.items();
    }
}
