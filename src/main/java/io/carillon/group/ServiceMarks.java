package io.carillon.group;

import io.carillon.core.Work;
import io.carillon.core.group.FleetStore;
import io.carillon.core.group.Group;
import io.carillon.core.group.GroupStore;
import io.carillon.core.group.GroupView;
import io.carillon.input.InvalidInput;
import io.carillon.input.Phrase;
import io.carillon.input.Words;
import io.carillon.platform.auth.Role;
import io.carillon.platform.http.Paging;
import io.vertx.core.Future;
import java.util.Map;

/** Takes an executor out of service and puts it back. The mark is on its address, so it outlasts a restart. */
final class ServiceMarks {
    private ServiceMarks() {}

    static Future<Void> takeOut(Work work, String name, String address, String reason) {
        return known(work, name, address)
                .compose(group -> FleetStore.mark(
                                work.tx(),
                                group.id(),
                                address,
                                reason,
                                work.who().name())
                        .compose(changed -> audit(
                                work,
                                changed,
                                "take_out_of_service",
                                group,
                                Map.of("address", address, "reason", reason))));
    }

    static Future<Void> putBack(Work work, String name, String address) {
        return known(work, name, address)
                .compose(group -> FleetStore.unmark(work.tx(), group.id(), address)
                        .compose(changed -> audit(work, changed, "put_in_service", group, Map.of("address", address))));
    }

    /** A mistyped address is refused, since the operator would believe that an executor gets no runs when it does. */
    private static Future<Group> known(Work work, String name, String address) {
        return work.scope(name)
                .compose(scope -> GroupStore.list(work.tx(), scope, new Paging(1, null)))
                .map(page -> {
                    GroupView view = page.items().stream().findFirst().orElseThrow(() -> Groups.missing(name));
                    work.who().require(Role.OPERATOR, view.group().id(), Groups.named(name));
                    if (!view.group().settings().addresses().contains(address)
                            && view.executors().stream()
                                    .noneMatch(executor -> executor.address().equals(address))
                            && view.outOfService().stream()
                                    .noneMatch(mark -> mark.address().equals(address))) {
                        throw new InvalidInput("address", Phrase.of("group.noExecutorAt", Words.quote(address)));
                    }
                    return view.group();
                });
    }

    private static Future<Void> audit(
            Work work, boolean changed, String action, Group group, Map<String, Object> what) {
        return changed ? work.audit(Groups.entry(work, action, group).with(null, what)) : Future.succeededFuture();
    }
}
