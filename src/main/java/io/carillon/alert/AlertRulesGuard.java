package io.carillon.alert;

import io.carillon.alert.channel.AlertChannel;
import io.carillon.alert.channel.AlertChannelStore;
import io.carillon.alert.channel.ChannelTarget;
import io.carillon.core.Guard;
import io.carillon.core.Work;
import io.carillon.core.group.Group;
import io.carillon.core.job.AlertRules;
import io.carillon.core.job.Job;
import io.carillon.input.InvalidInput;
import io.carillon.input.Phrase;
import io.carillon.input.Words;
import io.vertx.core.Future;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Refuses rules that could never alert anyone, which would otherwise come to light on the night that they are needed. */
public final class AlertRulesGuard implements Guard {
    @Override
    public Future<?> jobsSaved(Work work, List<Job> jobs) {
        Map<String, String> users = new LinkedHashMap<>();
        for (Job job : jobs) {
            AlertRules rules = job.spec().alerts();
            if (rules != null && rules.deadline() != null && job.spec().schedule() == null) {
                throw new InvalidInput(
                        "alerts.deadline", Phrase.of("alert.deadlineNeedsSchedule", Words.quote(job.name())));
            }
            channels(rules).forEach(channel -> users.putIfAbsent(channel, job.name()));
        }
        return check(work, users);
    }

    @Override
    public Future<?> groupSaved(Work work, Group group) {
        return check(
                work,
                channels(group.settings().alerts()).stream()
                        .collect(Collectors.toMap(name -> name, name -> group.name())));
    }

    /** {@code users} has, for each channel, one that names it. */
    private static Future<?> check(Work work, Map<String, String> users) {
        if (users.isEmpty()) {
            return Future.succeededFuture();
        }
        return AlertChannelStore.hold(work.tx()).map(stored -> {
            Map<String, AlertChannel> known = stored.stream()
                    .map(AlertChannel.Status::channel)
                    .collect(Collectors.toMap(AlertChannel::name, channel -> channel));
            users.forEach((name, user) -> {
                AlertChannel channel = known.get(name);

                if (channel == null) {
                    throw new InvalidInput(
                            "alerts.channels",
                            Phrase.of(
                                    "alert.unknownChannel",
                                    Words.quote(user),
                                    Words.quote(name),
                                    Words.hint(name, known.keySet())));
                }
                if (channel.target() instanceof ChannelTarget.Mail mail
                        && mail.to().isEmpty()) {
                    throw new InvalidInput(
                            "alerts.channels",
                            Phrase.of("alert.channelWithoutAddresses", Words.quote(user), Words.quote(name)));
                }
            });
            return known;
        });
    }

    private static List<String> channels(@Nullable AlertRules rules) {
        List<String> channels = rules == null ? null : rules.channels();
        return channels == null ? List.of() : channels;
    }
}
