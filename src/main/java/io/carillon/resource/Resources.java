package io.carillon.resource;

import io.carillon.core.Guard;
import io.carillon.core.Work;
import io.carillon.core.audit.AuditEntry;
import io.carillon.core.job.Job;
import io.carillon.core.job.JobName;
import io.carillon.input.InvalidInput;
import io.carillon.input.Phrase;
import io.carillon.input.Refusal;
import io.carillon.input.Words;
import io.carillon.platform.auth.Permission;
import io.carillon.platform.auth.Principal;
import io.carillon.platform.auth.Role;
import io.carillon.platform.db.Tx;
import io.vertx.core.Future;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Resources are seen by all, and changed by whoever may edit every job that names them. No job names one that is missing. */
public final class Resources implements Guard {
    private static final int SHOWN = 200;

    public Future<ResourceView.Detail> get(Work work, String name) {
        Tx tx = work.tx();
        Principal who = work.who();
        return ResourceStore.find(tx, name)
                .map(found -> existing(name, found))
                .compose(view -> ResourceStore.claimants(tx, who, name, true, SHOWN)
                        .compose(holders -> ResourceStore.claimants(tx, who, name, false, SHOWN)
                                .compose(waiters -> ResourceStore.users(tx, name)
                                        .map(users -> new ResourceView.Detail(
                                                view,
                                                holders,
                                                waiters,
                                                users.stream()
                                                        .filter(user -> who.may(Role.VIEWER, user.groupId()))
                                                        .limit(SHOWN)
                                                        .toList(),
                                                users.stream()
                                                        .allMatch(user -> who.may(Role.EDITOR, user.groupId())))))));
    }

    public Future<Void> create(Work work, Resource resource) {
        work.who().require(Permission.EDITOR);
        return ResourceStore.insert(work.tx(), resource)
                .compose(inserted -> inserted
                        ? ResourceStore.count(work.tx())
                        : Future.failedFuture(Refusal.conflict(new InvalidInput(
                                "name", Phrase.of("resource.nameTaken", Words.quote(resource.name()))))))
                .compose(count -> count > Resource.MOST
                        ? Future.failedFuture(Refusal.conflict(Phrase.of("resource.tooMany", Resource.MOST)))
                        : audit(work, "create", resource.name(), null, resource));
    }

    /** Creates or replaces it; with a version, only if that is still the stored one. Those who hold it keep it. */
    public Future<Void> put(Work work, Resource resource, @Nullable Integer version) {
        work.who().require(Permission.EDITOR);
        return ResourceStore.lock(work.tx(), resource.name(), false).compose(found -> {
            if (version != null
                    && !version.equals(found.map(ResourceView::version).orElse(0))) {
                throw Refusal.conflict(new InvalidInput(
                        "version", Phrase.of("resource.changedMeanwhile", Words.quote(resource.name()))));
            }
            if (found.isEmpty()) {
                return create(work, resource);
            }
            Resource before = found.get().resource();
            return before.equals(resource) ? Future.succeededFuture() : replace(work, before, resource);
        });
    }

    public Future<Void> delete(Work work, String name) {
        work.who().require(Permission.EDITOR);
        return ResourceStore.lock(work.tx(), name, true)
                .map(found -> existing(name, found))
                .compose(stored -> ResourceStore.users(work.tx(), name).compose(users -> {
                    if (!users.isEmpty()) {
                        Phrase first = describe(work.who(), users.get(0));
                        throw Refusal.conflict(Phrase.of(
                                "resource.inUse",
                                Words.quote(name),
                                users.size() > 1 ? Phrase.of("resource.andMore", first, users.size() - 1) : first));
                    }
                    return ResourceStore.delete(work.tx(), name)
                            .compose(deleted -> audit(work, "delete", name, stored.resource(), null));
                }));
    }

    @Override
    public Future<?> jobsSaved(Work work, List<Job> jobs) {
        Set<String> names = jobs.stream()
                .flatMap(job -> job.spec().sharing().resources().stream())
                .collect(Collectors.toCollection(TreeSet::new));
        if (names.isEmpty()) {
            return Future.succeededFuture();
        }
        return ResourceStore.pin(work.tx(), names).compose(found -> {
            found.forEach(names::remove);
            return names.isEmpty()
                    ? Future.succeededFuture()
                    : refuseUnknown(work.tx(), names.iterator().next());
        });
    }

    private static Future<Void> refuseUnknown(Tx tx, String name) {
        return ResourceStore.all(tx)
                .compose(all -> Future.failedFuture(new InvalidInput(
                        "resources",
                        Phrase.of(
                                "resource.unknown",
                                Words.quote(name),
                                Words.hint(
                                        name, all.stream().map(Resource::name).toList())))));
    }

    private static Future<Void> replace(Work work, Resource before, Resource after) {
        return ResourceStore.users(work.tx(), after.name())
                .compose(users -> {
                    for (JobName user : users) {
                        if (!work.who().may(Role.EDITOR, user.groupId())) {
                            throw new Refusal(
                                    Refusal.Kind.FORBIDDEN,
                                    Phrase.of(
                                            "resource.usedByOthers",
                                            describe(work.who(), user),
                                            work.who().name()));
                        }
                    }
                    return ResourceStore.update(work.tx(), after);
                })
                .compose(updated -> audit(work, "update", after.name(), before, after));
    }

    private static Phrase describe(Principal who, JobName user) {
        return who.may(Role.VIEWER, user.groupId())
                ? Phrase.of("resource.theJob", user.key())
                : Phrase.of("resource.hiddenJob");
    }

    private static ResourceView existing(String name, Optional<ResourceView> found) {
        return found.orElseThrow(() -> Refusal.notFound(Phrase.of("resource.named", Words.quote(name))));
    }

    private static Future<Void> audit(
            Work work, String action, String name, @Nullable Resource before, @Nullable Resource after) {
        return work.audit(new AuditEntry(
                work.who().name(),
                action,
                "resource/" + name,
                name,
                null,
                before == null ? null : before.toMap(),
                after == null ? null : after.toMap()));
    }
}
