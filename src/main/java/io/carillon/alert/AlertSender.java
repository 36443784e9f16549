package io.carillon.alert;

import io.carillon.alert.AlertDeliveryStore.Next;
import io.carillon.alert.channel.AlertChannel;
import io.carillon.alert.channel.AlertChannelStore;
import io.carillon.alert.channel.AlertMessage;
import io.carillon.alert.channel.ChannelSender;
import io.carillon.alert.channel.ChannelTarget;
import io.carillon.alert.channel.SendFailure;
import io.carillon.input.Phrase;
import io.carillon.input.Words;
import io.carillon.platform.db.Database;
import io.carillon.platform.db.Locks;
import io.carillon.platform.db.Tx;
import io.vertx.core.Future;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Claims queued messages and sends them, one at a time on each channel. Confined to one Vert.x context. */
final class AlertSender {
    /** Outlasts any one send. */
    private static final Duration CLAIM = ChannelSender.DEADLINE.multipliedBy(4);

    private static final Logger LOG = LoggerFactory.getLogger(AlertSender.class);

    private record Round(List<AlertDelivery> claimed, Optional<Duration> nextIn, Channels channels) {}

    private final Database database;
    private final ChannelSender sender;
    private final Alerting.Settings settings;
    private final String nodeId;
    private final Set<String> busy = new HashSet<>();

    AlertSender(Database database, ChannelSender sender, Alerting.Settings settings, String nodeId) {
        this.database = database;
        this.sender = sender;
        this.settings = settings;
        this.nodeId = nodeId;
    }

    /** Starts the sends that are due, calls {@code freed} as each ends, and gives the time until the next is due. */
    Future<Optional<Duration>> dispatch(Runnable freed) {
        List<String> sending = List.copyOf(busy);
        return database.transaction(tx -> Locks.alerts(tx)
                        .compose(locked -> AlertChannelStore.all(tx))
                        .compose(all -> claim(tx, Channels.of(all), sending)))
                .map(round -> {
                    for (AlertDelivery delivery : round.claimed()) {
                        String channel = delivery.destination().channel();
                        busy.add(channel);
                        deliver(delivery, round)
                                .onFailure(failure ->
                                        LOG.warn("A send to {} was not recorded: {}", channel, failure.toString()))
                                .onComplete(done -> {
                                    busy.remove(channel);
                                    freed.run();
                                });
                    }
                    return round.nextIn();
                });
    }

    private Future<Round> claim(Tx tx, Channels channels, List<String> sending) {
        return AlertDeliveryStore.next(tx, channels.intervals(), sending).compose(next -> {
            List<Long> due = next.stream().filter(Next::isDue).map(Next::id).toList();
            Optional<Duration> nextIn =
                    next.stream().filter(each -> !each.isDue()).map(Next::after).min(Comparator.naturalOrder());
            return AlertDeliveryStore.claim(tx, due, nodeId, CLAIM)
                    .map(claimed -> new Round(claimed, nextIn, channels));
        });
    }

    private Future<?> deliver(AlertDelivery delivery, Round round) {
        String recipient = delivery.destination().recipient();
        AlertChannel channel = round.channels().carrying(delivery.destination()).orElse(null);
        if (channel == null) {
            String name = delivery.destination().channel();
            Phrase missing = recipient.isEmpty()
                    ? Phrase.of("alert.noSuchChannel", Words.quote(name))
                    : Phrase.of("alert.noMailChannel");
            return record(delivery, name, new SendFailure(missing, true));
        }
        List<String> to = recipient.isEmpty() && channel.target() instanceof ChannelTarget.Mail mail
                ? mail.to()
                : List.of(recipient);
        String id = "msg_" + delivery.id() + "_" + delivery.createdAt().toEpochMilli();
        return sender.send(
                        channel,
                        to,
                        new AlertMessage(
                                id,
                                delivery.news(),
                                delivery.total(),
                                settings.links(),
                                settings.zone(),
                                channel.language()))
                .transform(sent -> record(delivery, channel.name(), (SendFailure) sent.cause()));
    }

    private Future<Integer> record(AlertDelivery delivery, String channel, @Nullable SendFailure failure) {
        if (failure == null) {
            return database.transaction(tx ->
                    AlertChannelStore.note(tx, channel, null).compose(noted -> AlertDeliveryStore.sent(tx, delivery)));
        }
        Duration wait = delivery.waitAfterFailure(failure);
        if (wait == null) {
            LOG.error(
                    "An alert to {} is given up after {} attempts: {}", channel, delivery.attempts(), failure.reason());
        } else if (delivery.error() == null) {
            LOG.warn("An alert to {} failed, and is tried again: {}", channel, failure.reason());
        }
        return database.transaction(tx -> AlertChannelStore.note(tx, channel, failure.reason())
                .compose(noted -> AlertDeliveryStore.failed(tx, delivery, failure.reason(), wait)));
    }
}
