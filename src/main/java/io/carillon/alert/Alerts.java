package io.carillon.alert;

import io.carillon.core.Backend;
import io.carillon.core.audit.AuditEntry;
import io.carillon.core.trouble.Trouble;
import io.carillon.input.Phrase;
import io.carillon.input.Refusal;
import io.carillon.platform.auth.Permission;
import io.carillon.platform.auth.Principal;
import io.carillon.platform.auth.Role;
import io.carillon.platform.db.Tx;
import io.carillon.platform.http.Page;
import io.carillon.platform.http.Paging;
import io.vertx.core.Future;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Alerts are seen in their group, and those of the installation by everybody. A delivery may carry the alerts of many groups, so its text is for administrators. */
public final class Alerts {
    /** An alert, and the deliveries of its latest news. */
    public record Detail(Alert alert, List<AlertDelivery> deliveries) {}

    private final Backend backend;

    public Alerts(Backend backend) {
        this.backend = backend;
    }

    public Future<Page<Alert>> list(Principal who, Alert.Filter filter, Paging paging) {
        return backend.within(who, filter.group(), (tx, scope) -> AlertStore.list(tx, scope, filter, paging));
    }

    public Future<Detail> get(Principal who, long id) {
        return backend.database()
                .session(tx -> find(tx, who, Role.VIEWER, id)
                        .compose(alert ->
                                AlertDeliveryStore.of(tx, id).map(deliveries -> new Detail(alert, deliveries))));
    }

    /** For trouble that was put right in another way than by a successful fire. */
    public Future<Alert> resolve(Principal who, long id) {
        return backend.change(
                who,
                work -> find(work.tx(), who, Role.OPERATOR, id).compose(alert -> {
                    if (alert.isResolved()) {
                        return Future.succeededFuture(alert);
                    }
                    if (alert.trouble().kind().lasts()) {
                        throw Refusal.conflict(
                                Phrase.of("alert.endsByItself", alert.trouble().kind()));
                    }
                    String name = Objects.requireNonNullElse(alert.job(), alert.group());
                    return AlertStore.close(work.tx(), List.of(alert))
                            .compose(closed -> work.audit(new AuditEntry(
                                    who.name(),
                                    "resolve",
                                    "alert/" + id,
                                    name,
                                    alert.trouble().groupId(),
                                    null,
                                    null)))
                            .compose(audited -> find(work.tx(), who, Role.OPERATOR, id));
                }));
    }

    public Future<Page<AlertDelivery>> deliveries(
            Principal who, @Nullable String channel, AlertDelivery.@Nullable State state, Paging paging) {
        who.require(Permission.ADMINISTRATOR);
        return backend.database().session(tx -> AlertDeliveryStore.list(tx, channel, state, paging));
    }

    private static Future<Alert> find(Tx tx, Principal who, Role role, long id) {
        return AlertStore.find(tx, id).map(found -> {
            Alert alert = found.orElseThrow(() -> Refusal.notFound(Phrase.of("alert.alert", id)));
            if (alert.trouble().groupId() != Trouble.INSTALLATION) {
                who.require(role, alert.trouble().groupId(), Phrase.of("alert.alert", id));
            } else if (role != Role.VIEWER) {
                who.require(Permission.ADMINISTRATOR);
            }
            return alert;
        });
    }
}
