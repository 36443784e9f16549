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
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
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

    Future<Void> announce() {
        return database.transaction(tx -> Locks.alerts(tx)
                        .compose(locked -> AlertToldStore.due(tx, ALERTS_AT_ONCE))
                        .compose(due -> due.isEmpty()
                                ? Future.succeededFuture(0)
                                : AlertChannelStore.all(tx).compose(all -> queue(tx, due, Channels.of(all)))))
                .compose(told -> told == ALERTS_AT_ONCE ? announce() : Future.succeededFuture());
    }

    private Future<Integer> queue(Tx tx, List<Untold> due, Channels channels) {
        Map<Destination, List<AlertNews>> byDestination = new HashMap<>();
        Map<Long, Set<Destination>> byAlert = new HashMap<>();
        for (Untold untold : due) {
            Set<Destination> told = byAlert.computeIfAbsent(untold.alert().id(), id -> new HashSet<>());
            for (Destination destination : channels.destinations(untold.rules())) {
                AlertNews news = news(untold, untold.heard().contains(destination.listener()));
                if (news != null) {
                    told.add(destination);
                    byDestination
                            .computeIfAbsent(destination, unused -> new ArrayList<>())
                            .add(news);
                }
            }
        }
        return AlertDeliveryStore.add(tx, byDestination, gather)
                .compose(ids -> AlertToldStore.record(
                        tx,
                        due.stream()
                                .map(untold -> told(
                                        untold,
                                        byAlert.getOrDefault(untold.alert().id(), Set.of()),
                                        ids))
                                .toList()));
    }

    private static Told told(Untold untold, Set<Destination> destinations, Map<Destination, Long> deliveries) {
        List<String> heard = Stream.concat(
                        untold.heard().stream(), destinations.stream().map(Destination::listener))
                .distinct()
                .toList();
        return new Told(
                untold, heard, destinations.stream().map(deliveries::get).toList());
    }

    /** Somebody who has not heard of the alert gets it from its beginning, and never a bare recovery. */
    private static @Nullable AlertNews news(Untold untold, boolean heard) {
        Alert alert = untold.alert();
        Event kind = alert.trouble().kind();
        long fresh = alert.trouble().count() - untold.toldCount();
        if (!untold.rules().tells(kind)) {
            return null;
        }
        if (!heard) {
            return alert.isResolved() && fresh == 0
                    ? null
                    : new AlertNews(alert, Change.OPENED, alert.trouble().count(), untold.log());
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
