package io.carillon.alert.channel;

import io.carillon.alert.Alerting;
import io.carillon.alert.channel.AlertChannel.Status;
import io.carillon.core.Backend;
import io.carillon.core.Work;
import io.carillon.core.audit.AuditEntry;
import io.carillon.input.InvalidInput;
import io.carillon.input.Phrase;
import io.carillon.input.Refusal;
import io.carillon.input.Value;
import io.carillon.input.Words;
import io.carillon.platform.auth.Permission;
import io.carillon.platform.auth.Principal;
import io.carillon.platform.db.Tx;
import io.vertx.core.Future;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Channels are set up by administrators. Editors list them, to name them in rules. */
public final class AlertChannels {
    private final Backend backend;
    private final Alerting alerting;

    public AlertChannels(Backend backend, Alerting alerting) {
        this.backend = backend;
        this.alerting = alerting;
    }

    public Future<List<Status>> list(Principal who) {
        who.require(Permission.EDITOR);
        return backend.database().session(AlertChannelStore::all);
    }

    public Future<Status> get(Principal who, String name) {
        who.require(Permission.ADMINISTRATOR);
        return backend.database().session(tx -> find(tx, name));
    }

    public Future<Status> create(Principal who, Value settings) {
        who.require(Permission.ADMINISTRATOR);
        AlertChannel channel = AlertChannel.read(settings, null);
        return backend.change(
                who,
                work -> AlertChannelStore.create(work.tx(), channel)
                        .compose(created -> created
                                ? audit(work, "create", channel.name(), null, channel)
                                : Future.failedFuture(Refusal.conflict(new InvalidInput(
                                        "name", Phrase.of("alert.channelTaken", Words.quote(channel.name()))))))
                        .compose(audited -> find(work.tx(), channel.name())));
    }

    /** With a version, only if nobody has changed the channel since it was read. */
    public Future<Status> update(Principal who, String name, Value settings, @Nullable Integer version) {
        return backend.change(
                who,
                work -> locked(work, name).compose(stored -> {
                    if (version != null && version != stored.version()) {
                        throw Refusal.conflict(new InvalidInput("version", Phrase.of("alert.channelChanged", name)));
                    }
                    AlertChannel before = stored.channel();
                    AlertChannel after = AlertChannel.read(settings, before);
                    return AlertChannelStore.update(work.tx(), after)
                            .compose(updated -> audit(work, "update", name, before, after))
                            .compose(audited -> find(work.tx(), name));
                }));
    }

    public Future<Void> delete(Principal who, String name) {
        return backend.change(
                who,
                work -> locked(work, name)
                        .map(Status::channel)
                        .compose(before -> AlertChannelStore.users(work.tx(), name)
                                .compose(users -> users.isEmpty()
                                        ? AlertChannelStore.delete(work.tx(), name)
                                        : Future.failedFuture(Refusal.conflict(
                                                Phrase.of("alert.channelInUse", Phrase.listing(users)))))
                                .compose(deleted -> audit(work, "delete", name, before, null))));
    }

    /** Sends a test message, and gives the reason if it did not get through. {@code to} replaces an e-mail channel's addresses. */
    public Future<Optional<Phrase>> test(Principal who, String name, @Nullable List<String> to) {
        return get(who, name)
                .compose(status -> alerting.test(status.channel(), recipients(status.channel(), to))
                        .map(Optional.<Phrase>empty())
                        .otherwise(failure -> Optional.of(((SendFailure) failure).reason())))
                .compose(failure -> backend.change(
                        who,
                        work -> AlertChannelStore.note(work.tx(), name, failure.orElse(null))
                                .compose(noted -> audit(work, "test", name, null, null))
                                .map(failure)));
    }

    private static List<String> recipients(AlertChannel channel, @Nullable List<String> to) {
        if (!(channel.target() instanceof ChannelTarget.Mail mail)) {
            if (to != null) {
                throw new InvalidInput("to", Phrase.of("alert.onlyForMail"));
            }
            return List.of();
        }
        List<String> recipients = to == null ? mail.to() : to;
        if (recipients.isEmpty()) {
            throw new InvalidInput("to", Phrase.of("alert.addressToTest"));
        }
        return recipients;
    }

    private static Future<Status> find(Tx tx, String name) {
        return AlertChannelStore.find(tx, name).map(found -> existing(name, found));
    }

    private static Future<Status> locked(Work work, String name) {
        work.who().require(Permission.ADMINISTRATOR);
        return AlertChannelStore.lock(work.tx(), name).map(found -> existing(name, found));
    }

    private static Status existing(String name, Optional<Status> found) {
        return found.orElseThrow(() -> Refusal.notFound(Phrase.of("alert.channel", Words.quote(name))));
    }

    private static Future<Void> audit(
            Work work, String action, String name, @Nullable AlertChannel before, @Nullable AlertChannel after) {
        Map<String, Object> shown = after == null ? null : after.shown();
        if (before != null
                && after != null
                && shown != null
                && !after.secretsChangedFrom(before).isEmpty()) {
            shown.put("changedSecrets", after.secretsChangedFrom(before));
        }
        return work.audit(new AuditEntry(
                work.who().name(),
                action,
                "alert-channel/" + name,
                name,
                null,
                before == null ? null : before.shown(),
                shown));
    }
}
