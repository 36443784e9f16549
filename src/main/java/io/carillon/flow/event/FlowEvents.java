package io.carillon.flow.event;

import io.carillon.core.Backend;
import io.carillon.core.Work;
import io.carillon.core.audit.AuditEntry;
import io.carillon.core.group.GroupStore;
import io.carillon.flow.definition.StepRights;
import io.carillon.input.Phrase;
import io.carillon.input.Refusal;
import io.carillon.input.Words;
import io.carillon.platform.auth.Principal;
import io.carillon.platform.auth.Role;
import io.carillon.platform.http.Page;
import io.carillon.platform.http.Paging;
import io.vertx.core.Future;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Posts, lists and withdraws a group's events. */
public record FlowEvents(Backend backend, StepRights rights) {
    /** With {@code duplicate}, the event was there already, and keeps its first message. */
    public record Posted(FlowEvent event, boolean duplicate) {}

    public Future<Posted> post(Work work, String group, FlowEvent.Post post) {
        return groupId(work, group, Role.OPERATOR).compose(groupId -> {
            Future<?> allowed = post.message().isEmpty()
                    ? Future.succeededFuture()
                    : rights.requireToSendMessage(work, groupId, post.name());
            return allowed.compose(checked -> FlowEventStore.put(
                            work.tx(), groupId, post, work.who().name()))
                    .compose(posted -> posted.duplicate()
                            ? Future.succeededFuture(posted)
                            : audit(work, "create", groupId, posted.event()).map(posted));
        });
    }

    Future<Page<FlowEvent>> list(Principal who, String group, @Nullable LocalDate date, Paging paging) {
        return backend.database()
                .session(tx -> groupId(new Work(tx, who), group, Role.VIEWER)
                        .compose(groupId -> FlowEventStore.list(tx, groupId, date, paging)));
    }

    /** Steps that have had the event keep it. Those that wait from now on need it posted again. */
    Future<Void> withdraw(Work work, String group, long id) {
        return groupId(work, group, Role.OPERATOR)
                .compose(groupId -> FlowEventStore.delete(work.tx(), groupId, id)
                        .compose(gone -> audit(
                                work,
                                "delete",
                                groupId,
                                gone.orElseThrow(() -> Refusal.notFound(Phrase.of("flow.event", id))))));
    }

    private static Future<Integer> groupId(Work work, String name, Role role) {
        Phrase what = Phrase.of("flow.group", Words.quote(name));
        return GroupStore.named(work.tx(), List.of(name), GroupStore.Hold.NOT).map(found -> {
            int id = Optional.ofNullable(found.get(name))
                    .orElseThrow(() -> Refusal.notFound(what))
                    .id();
            work.who().require(role, id, what);
            return id;
        });
    }

    private static Future<Void> audit(Work work, String action, int groupId, FlowEvent event) {
        return work.audit(new AuditEntry(
                work.who().name(),
                action,
                "event/" + event.id(),
                event.name(),
                groupId,
                null,
                Map.of("businessDate", event.businessDate().toString())));
    }
}
