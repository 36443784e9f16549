package io.carillon.xxljob.management;

import io.carillon.core.Backend;
import io.carillon.core.Work;
import io.carillon.core.job.Job;
import io.carillon.core.job.JobKind;
import io.carillon.core.job.JobName;
import io.carillon.core.job.JobNameStore;
import io.carillon.core.job.JobSpec;
import io.carillon.input.InvalidInput;
import io.carillon.input.Phrase;
import io.carillon.input.Refusal;
import io.carillon.job.JobInput;
import io.carillon.job.JobSave;
import io.carillon.job.JobView;
import io.carillon.job.JobViewStore;
import io.carillon.platform.auth.GroupScope;
import io.carillon.platform.auth.Principal;
import io.carillon.platform.auth.Role;
import io.carillon.platform.db.Locks;
import io.carillon.platform.db.Tx;
import io.carillon.xxljob.Descriptions;
import io.vertx.core.Future;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Lists and saves jobs as XXL-JOB's clients do: groups and children go by id, and names need not be unique. */
final class NumberedJobs {
    /** {@code children} are those that exist and that the reader may see. */
    record Listed(JobView view, List<Long> children) {}

    /** {@code enabled} and {@code scriptNote} count for a new job only. */
    record Draft(int groupId, String name, JobSpec spec, List<Long> children, boolean enabled, String scriptNote) {}

    private final ManagedServices services;
    private final Backend backend;

    NumberedJobs(ManagedServices services) {
        this.services = services;
        this.backend = services.backend();
    }

    /** The groups in which the principal has the role, or with an id above 0 that one of them. */
    static GroupScope scope(Principal who, Role role, int groupId) {
        return groupId > 0 ? who.scope(role).only(groupId) : who.scope(role);
    }

    private static Future<String> groupName(Tx tx, Principal who, int groupId) {
        who.require(Role.VIEWER, groupId, Phrase.of("xxljob.group", groupId));
        return NumberedViewStore.groupName(tx, groupId)
                .map(name -> name.orElseThrow(() -> Refusal.notFound(Phrase.of("xxljob.group", groupId))));
    }

    Future<Numbered<Listed>> list(Principal who, int groupId, Numbered.Jobs filter, Numbered.Window window) {
        return backend.database()
                .session(tx -> NumberedViewStore.jobs(tx, filter, scope(who, Role.VIEWER, groupId), window)
                        .compose(ids -> new JobViewStore(backend.jobs())
                                .of(tx, ids.items(), who.scope(Role.VIEWER), 1)
                                .compose(views -> withChildren(tx, who, views))
                                .map(listed -> new Numbered<>(ids.total(), listed))));
    }

    Future<Job> add(Principal who, Draft draft) {
        return backend.change(
                who, work -> backend.writer().newIds(work.tx(), 1).compose(ids -> save(work, ids.get(0), draft, null)));
    }

    Future<Job> update(Principal who, long id, Function<Job, Draft> edit) {
        return backend.change(
                who,
                work -> services.jobs()
                        .queries()
                        .find(work.tx(), who, JobKind.JOB, id)
                        .compose(before -> save(work, id, edit.apply(before), before)));
    }

    private Future<Job> save(Work work, long id, Draft draft, @Nullable Job before) {
        Tx tx = work.tx();
        return Locks.jobName(tx, draft.groupId(), draft.name())
                .compose(locked -> groupName(tx, work.who(), draft.groupId()))
                .compose(group -> freeName(tx, id, new JobName.Key(group, draft.name()), before))
                .compose(key -> JobNameStore.of(tx, draft.children())
                        .map(children -> new JobInput(
                                "",
                                key.group(),
                                key.name(),
                                before == null ? Boolean.valueOf(draft.enabled()) : null,
                                draft.spec(),
                                references(work.who(), draft.children(), children),
                                before == null ? null : before.version(),
                                draft.scriptNote())))
                .map(input -> before == null ? JobSave.createAs(id, input) : JobSave.replace(id, input))
                .compose(save -> services.jobs().saver().save(work, List.of(save)))
                .map(saved -> saved.get(0));
    }

    private static Future<JobName.Key> freeName(Tx tx, long id, JobName.Key wanted, @Nullable Job before) {
        boolean kept = before != null && Descriptions.of(before).equals(wanted.name());
        var key = new JobName.Key(wanted.group(), before != null && kept ? before.name() : wanted.name());
        return JobNameStore.find(tx, JobKind.JOB, List.of(key))
                .map(holders -> holders.values().stream().allMatch(holder -> holder.id() == id)
                        ? key
                        : new JobName.Key(key.group(), Descriptions.numbered(key.name(), id)));
    }

    private static List<String> references(Principal who, List<Long> ids, Map<Long, JobName> names) {
        return ids.stream()
                .map(id -> {
                    JobName child = names.get(id);
                    if (child == null || !who.may(Role.VIEWER, child.groupId())) {
                        throw new InvalidInput("childJobId", Phrase.of("xxljob.noSuchChild", id));
                    }
                    return child.key().toString();
                })
                .toList();
    }

    private static Future<List<Listed>> withChildren(Tx tx, Principal who, List<JobView> views) {
        List<Long> ids =
                views.stream().flatMap(view -> view.job().children().stream()).toList();
        return JobNameStore.of(tx, ids)
                .map(names -> views.stream()
                        .map(view -> new Listed(
                                view,
                                view.job().children().stream()
                                        .map(names::get)
                                        .filter(child -> child != null && who.may(Role.VIEWER, child.groupId()))
                                        .map(JobName::id)
                                        .toList()))
                        .toList());
    }
}
