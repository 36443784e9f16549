package io.carillon.alert;

import io.carillon.alert.AlertDelivery.Destination;
import io.carillon.alert.AlertNews.Change;
import io.carillon.alert.AlertToldStore.Told;
import io.carillon.alert.AlertToldStore.Untold;
import io.carillon.alert.channel.AlertChannelStore;
import io.carillon.core.job.AlertRules.Event;
import io.carillon.platform.db.Database;
import io.carillon.platform.db.Locks;
import io.carillon.platform.db.Tx;
import io.vertx.core.Future;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns what has changed about alerts into news, and queues it for those who are to be told. */
final class AlertAnnouncer {
    private static final int ALERTS_AT_ONCE = 500;

    private final Database database;
    private final Duration gather;

    AlertAnnouncer(Database database, Duration gather) {
        this.database = database;
        this.gather = gather;
    }

    Future<Void> tell() {
        return database.transaction(tx -> Locks.alerts(tx)
                        .compose(locked -> AlertToldStore.due(tx, ALERTS_AT_ONCE))
                        .compose(due -> due.isEmpty()
                                ? Future.succeededFuture(0)
                                : AlertChannelStore.all(tx).compose(all -> queue(tx, due, Channels.of(all)))))
                .compose(told -> told == ALERTS_AT_ONCE ? tell() : Future.succeededFuture());
    }

    private Future<Integer> queue(Tx tx, List<Untold> due, Channels channels) {
        Map<Destination, List<AlertNews>> byDestination = new HashMap<>();
        Map<Long, Set<Destination>> byAlert = new HashMap<>();
        for (Untold untold : due) {
            AlertNews news = news(untold);
            if (news != null) {
                Set<Destination> destinations = channels.destinations(untold.rules());
                byAlert.put(untold.alert().id(), destinations);
                destinations.forEach(each -> byDestination
                        .computeIfAbsent(each, unused -> new ArrayList<>())
                        .add(news));
            }
        }
        return AlertDeliveryStore.add(tx, byDestination, gather)
                .compose(ids -> AlertToldStore.record(
                        tx,
                        due.stream()
                                .map(untold -> new Told(
                                        untold,
                                        byAlert.getOrDefault(untold.alert().id(), Set.of()).stream()
                                                .map(ids::get)
                                                .toList()))
                                .toList()));
    }

    private static @Nullable AlertNews news(Untold untold) {
        Alert alert = untold.alert();
        Event kind = alert.trouble().kind();
        long fresh = alert.trouble().count() - untold.toldCount();
        if (!untold.rules().tells(kind)) {
            return null;
        }
        if (untold.toldCount() == 0) {
            return new AlertNews(alert, Change.OPENED, fresh, untold.log());
        }
        if (alert.isResolved()
                && !untold.toldResolved()
                && kind.recovers()
                && untold.rules().tells(Event.RECOVERY)) {
            return new AlertNews(alert, Change.RECOVERED, fresh, "");
        }
        return fresh > 0 ? new AlertNews(alert, Change.REPEATED, fresh, untold.log()) : null;
    }
}
