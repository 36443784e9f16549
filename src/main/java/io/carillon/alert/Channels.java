package io.carillon.alert;

import io.carillon.alert.AlertDelivery.Destination;
import io.carillon.alert.channel.AlertChannel;
import io.carillon.alert.channel.ChannelTarget;
import io.carillon.core.job.AlertRules;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The channels as they stood at one time, in the order of their names. */
record Channels(List<AlertChannel> all) {
    /** Carries the addresses in {@code emails} if there are several e-mail channels. */
    private static final String USUAL_MAIL = "email";

    static Channels of(List<AlertChannel.Status> stored) {
        return new Channels(stored.stream().map(AlertChannel.Status::channel).toList());
    }

    /**
     * A channel that does not exist is a destination too, so that the failure shows and the message waits for it. Each
     * e-mail address is one of its own, so that a bad one holds up no other.
     */
    Set<Destination> destinations(AlertRules rules) {
        Set<Destination> destinations = new LinkedHashSet<>();
        for (String name : Objects.requireNonNullElse(rules.channels(), List.<String>of())) {
            ChannelTarget target = named(name).map(AlertChannel::target).orElse(null);
            List<String> recipients =
                    target instanceof ChannelTarget.Mail mail && !mail.to().isEmpty() ? mail.to() : List.of("");
            recipients.forEach(recipient -> destinations.add(new Destination(name, recipient)));
        }
        for (String address : Objects.requireNonNullElse(rules.emails(), List.<String>of())) {
            destinations.add(new Destination(mail().map(AlertChannel::name).orElse(USUAL_MAIL), address));
        }
        return destinations;
    }

    Optional<AlertChannel> carrying(Destination destination) {
        Optional<AlertChannel> named = named(destination.channel());
        return destination.recipient().isEmpty()
                ? named
                : named.filter(Channels::isMail).or(this::mail);
    }

    Map<String, Duration> intervals() {
        return all.stream().collect(Collectors.toMap(AlertChannel::name, AlertChannel::interval));
    }

    private Optional<AlertChannel> named(String name) {
        return all.stream().filter(channel -> channel.name().equals(name)).findFirst();
    }

    private Optional<AlertChannel> mail() {
        return named(USUAL_MAIL)
                .filter(Channels::isMail)
                .or(() -> all.stream().filter(Channels::isMail).findFirst());
    }

    private static boolean isMail(AlertChannel channel) {
        return channel.type() == AlertChannel.Type.EMAIL;
    }
}
