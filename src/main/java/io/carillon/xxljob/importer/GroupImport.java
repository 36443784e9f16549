package io.carillon.xxljob.importer;

import io.carillon.core.Work;
import io.carillon.core.audit.AuditEntry;
import io.carillon.core.group.Group;
import io.carillon.core.group.GroupKeys;
import io.carillon.core.group.GroupSettings;
import io.carillon.core.group.GroupStore;
import io.carillon.input.InvalidInput;
import io.carillon.input.Phrase;
import io.carillon.input.Words;
import io.carillon.xxljob.Imported;
import io.carillon.xxljob.Imported.Oddity;
import io.carillon.xxljob.ImportedGroupStore;
import io.carillon.xxljob.InTurn;
import io.carillon.xxljob.importer.ImportReport.Count;
import io.vertx.core.Future;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Makes the source's groups. One that was made here under the same name is used as it is. */
final class GroupImport {
    private final Work work;
    private final ImportOrder order;
    private final ImportReport report;

    GroupImport(Work work, ImportOrder order, ImportReport report) {
        this.work = work;
        this.order = order;
        this.report = report;
    }

    /** Gives the id of each by name, but for those that were imported before and have been deleted here. */
    Future<Map<String, Integer>> store(List<Imported.Group> groups) {
        List<String> names = groups.stream().map(Imported.Group::name).toList();
        return ImportedGroupStore.taken(work.tx())
                .compose(taken -> GroupStore.named(work.tx(), names, GroupStore.Hold.AGAINST_DELETION)
                        .compose(here -> InTurn.each(
                                groups, group -> store(group, here.get(group.name()), taken.get(group.name())))))
                .compose(stored -> GroupStore.named(work.tx(), names, GroupStore.Hold.NOT))
                .map(stored -> stored.values().stream().collect(Collectors.toMap(Group::name, Group::id)));
    }

    private Future<?> store(Imported.Group group, @Nullable Group here, ImportedGroupStore.@Nullable Taken taken) {
        if (here == null && taken == null) {
            return create(group);
        }
        if (here == null) {
            odd(group, "was deleted here", "not made again, and its jobs not imported");
            return Future.succeededFuture();
        }
        if (taken == null) {
            odd(group, "a group of this name was made here", "its jobs go there, and its settings stay");
        }
        boolean changed = taken != null && !taken.equals(ImportedGroupStore.Taken.of(group));
        return compareToken(group, here).compose(compared -> changed ? update(group, here) : Future.succeededFuture());
    }

    private Future<?> create(Imported.Group group) {
        String token = token(group);
        if (token == null) {
            throw new InvalidInput(ImportOrder.TOKEN_VARIABLE, Phrase.of("xxljob.tokenRequired"));
        }
        if (GroupKeys.isWeak(token) && !order.allowWeakToken()) {
            throw new InvalidInput(ImportOrder.TOKEN_VARIABLE, Phrase.of("xxljob.tokenWeak"));
        }
        var settings = GroupSettings.DEFAULT
                .withTitleAndAddresses(group.title(), group.addresses())
                .allowing(token);
        report.add(Count.NEW_GROUPS, 1);
        return GroupStore.insert(work.tx(), group.name(), token, settings)
                .compose(made -> ImportedGroupStore.renumber(
                        work.tx(), made.orElseThrow().id(), group.id()))
                .compose(id -> {
                    if (id != group.id() && group.id() > 0) {
                        odd(group, "its id is taken here", "scripts must look up its new id with jobgroup/pageList");
                    }
                    return record("create", group, id, null, settings);
                });
    }

    private Future<?> update(Imported.Group group, Group here) {
        GroupSettings was = here.settings();
        var settings = was.withTitleAndAddresses(group.title(), group.addresses());
        report.add(Count.CHANGED_GROUPS, 1);
        return GroupStore.update(work.tx(), here.id(), settings)
                .compose(updated -> record("update", group, here.id(), was.toMap(), settings));
    }

    private Future<Void> compareToken(Imported.Group group, Group here) {
        String token = token(group);
        return GroupStore.keysOf(work.tx(), here.id()).compose(keys -> {
            if (token != null && !token.equals(keys.token())) {
                odd(group, "has another token here", "kept, so rotate it if executors still use XXL-JOB's");
            }
            return Future.succeededFuture();
        });
    }

    private Future<Void> record(
            String action, Imported.Group group, int id, @Nullable Map<String, ?> before, GroupSettings after) {
        var line = new AuditEntry(
                work.who().name(), action, "group/" + group.name(), group.name(), id, before, after.toMap());
        return ImportedGroupStore.remember(work.tx(), group).compose(remembered -> work.audit(line));
    }

    private @Nullable String token(Imported.Group group) {
        return group.token() != null ? group.token() : order.token();
    }

    private void odd(Imported.Group group, String problem, String remedy) {
        report.note(new Oddity("group " + group.id() + " " + Words.quote(group.name()), problem, remedy));
    }
}
